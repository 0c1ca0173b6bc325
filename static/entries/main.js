import { startBarePicker } from "../js/bare.js";
import { startConfirming } from "../js/confirm.js";
import { startCopying } from "../js/copy.js";
import { startForms } from "../js/forms.js";
import { startKeys } from "../js/keys.js";
import { startMenus } from "../js/menus.js";
import { startWorkspace } from "../js/workspace.js";
import "../js/time.js";

startForms();
startMenus();
startCopying();
startKeys();
startConfirming();
if (document.getElementById("panel")) startWorkspace();
else if (document.getElementById("workspace")) startBarePicker();
