// Plays the built page in the browser that `BROWSER` names. Each group of tests is a file of its own.

import "./first-minute.js";
import "./playing.js";
import "./own-files.js";
