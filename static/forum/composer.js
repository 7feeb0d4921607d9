// The toolbar, the preview and pictures. Any button in the form with data-insert-open wraps the selection.
import { forgetSentDrafts, keepDraft } from "./drafts.js";
import { editorOf } from "./editor.js";
import { completeMentions } from "./mentions.js";

const MAX_PICTURE_BYTES = 15 * 1024 * 1024;
const lastUsed = new WeakMap();

function insert(editor, { insertOpen, insertClose = "", insertLines, link }) {
  const { selected } = editor;
  if (link !== undefined && selected && !/^(https?:|www\.)/.test(selected)) editor.wrap("[url=", `]${selected}[/url]`, "https://");
  else editor.wrap(insertOpen, insertClose, insertLines ? selected.replaceAll("\n", `\n${insertLines}`) : selected);
}

async function preview(editor) {
  const body = new FormData(editor.form);
  body.set("text", editor.box.value);
  const response = await editor.post(editor.words.previewUrl, body, { "HX-Request": "true" });
  if (!response) return;
  const shown = editor.root.querySelector(".editor-preview");
  shown.innerHTML = await response.text();
  shown.scrollIntoView({ block: "nearest" });
}

async function upload(editor, file) {
  if (file.size > MAX_PICTURE_BYTES) return editor.say(editor.words.tooLarge, true);
  editor.say(editor.words.uploading);
  const body = new FormData();
  body.set("picture", file);
  const response = await editor.post(`${editor.words.uploadUrl}?thread=${editor.root.dataset.thread}`, body);
  if (!response) return;
  const { text, error } = await response.json();
  editor.say(error ?? "", true);
  if (text) editor.replace(text);
}

function pickPicture(editor) {
  const input = Object.assign(document.createElement("input"), { type: "file", accept: "image/*" });
  input.addEventListener("change", () => input.files[0] && upload(editor, input.files[0]));
  input.click();
}

function equip(editor) {
  const { box, form, root } = editor;
  box.addEventListener("focus", () => lastUsed.set(form, root));
  box.addEventListener("input", () => root.querySelector(".editor-preview").replaceChildren());
  box.addEventListener("paste", ({ clipboardData }) => {
    const [file] = clipboardData.files;
    if (file?.type.startsWith("image/") && !clipboardData.getData("text")) upload(editor, file);
  });
  box.addEventListener("keydown", (event) => {
    if (!(event.ctrlKey || event.metaKey) || event.altKey || event.shiftKey) return;
    const button = event.key === "Enter" ? form.querySelector("button.primary") : root.querySelector(`[data-key="${CSS.escape(event.key)}"]`);
    if (!button) return;
    event.preventDefault();
    button.click();
  });
  completeMentions(editor);
  if (root.dataset.draft) keepDraft(editor);
}

document.addEventListener("click", (event) => {
  const button = event.target.closest("[data-insert-open], [data-editor] [data-preview], [data-editor] [data-upload]");
  const form = button?.closest("form");
  const root = form && (button.closest("[data-editor]") ?? lastUsed.get(form) ?? form.querySelector("[data-editor]"));
  if (!root) return;
  event.preventDefault();
  button.closest("details.menu")?.removeAttribute("open");
  if ("preview" in button.dataset) preview(editorOf(root));
  else if ("upload" in button.dataset) pickPicture(editorOf(root));
  else insert(editorOf(root), button.dataset);
});

forgetSentDrafts();
for (const root of document.querySelectorAll("[data-editor]")) equip(editorOf(root));
