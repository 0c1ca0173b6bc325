import "../capturing.js";
// The script of the player's own page, which shows a recording, a video or a rewound preview.
import { startPlayer } from "../rewind/player.js";

startPlayer(document.documentElement.dataset);
