import { startBarePicker } from "../js/bare.js";
import { startCopying } from "../js/copy.js";
import { startForms } from "../js/forms.js";
import { startMenus } from "../js/menus.js";
import { startWorkspace } from "../js/workspace.js";
import "../js/time.js";

startForms();
startMenus();
startCopying();
if (document.getElementById("panel")) startWorkspace();
else if (document.getElementById("workspace")) startBarePicker();
