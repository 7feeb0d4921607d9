import { editorOf } from "./editor.js";
import { goLive } from "./live.js";
import { keepPlace } from "./place.js";
import { offerQuoting } from "./quoting.js";
import { offerReactions } from "./reactions.js";
import { offerSheets } from "./sheet.js";

const root = document.querySelector("#reply [data-editor]");
const editor = root && editorOf(root);
if (editor) offerQuoting(editor);
goLive(editor);
offerReactions();
offerSheets();
keepPlace();

// A post that came back opens at the reason, with the buttons that answer it below.
document.getElementById("refusal")?.scrollIntoView({ behavior: "instant" });

// A chat opens at its latest message.
const latest = document.querySelector(".chat[data-latest] > .post:last-child");
if (latest && !location.hash && !document.querySelector("#reply [autofocus]")) latest.scrollIntoView({ block: "nearest" });
