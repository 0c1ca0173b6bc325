import react from "@vitejs/plugin-react";

// Tests share node_modules, so each copy keeps its own cache.
export default { plugins: [react()], cacheDir: ".vite" };
