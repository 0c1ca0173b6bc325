import { createRoot } from "react-dom/client";
import { mount } from "svelte";
import { createApp } from "vue";
import Badge from "./Badge.vue";
import Price from "./Price.svelte";
import { Settings } from "./Settings.jsx";

createRoot(document.getElementById("react")).render(<Settings />);
createApp(Badge).mount("#vue");
mount(Price, { target: document.getElementById("svelte") });
