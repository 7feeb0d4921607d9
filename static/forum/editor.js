// One text box: putting text into it, asking the server about it, and saying how that went.
export class Editor {
  constructor(root) {
    this.root = root;
    this.box = root.querySelector("textarea");
    this.form = this.box.form;
    this.words = root.querySelector(".editor-tools").dataset;
  }

  replace(text, start = this.box.selectionStart, end = this.box.selectionEnd) {
    this.box.focus();
    this.box.setSelectionRange(start, end);
    // Only execCommand keeps the browser's undo.
    if (document.activeElement !== this.box || !document.execCommand("insertText", false, text)) {
      this.box.setRangeText(text, start, end, "end");
      this.box.dispatchEvent(new Event("input", { bubbles: true }));
    }
  }

  get selected() {
    return this.box.value.slice(this.box.selectionStart, this.box.selectionEnd);
  }

  wrap(open, close, inside = this.selected) {
    const start = this.box.selectionStart + open.length;
    this.replace(open + inside + close);
    if (close) this.box.setSelectionRange(start, start + inside.length);
  }

  append(text) {
    const { value } = this.box;
    this.replace((value && !value.endsWith("\n") ? "\n" : "") + text, value.length, value.length);
  }

  say(text, urgent = false) {
    const status = this.root.querySelector(".editor-status");
    status.textContent = text;
    status.classList.toggle("urgent", urgent);
  }

  // Gives the response, or says that it failed and gives null. A redirect means that the log-in has expired.
  async post(url, body, headers = { Accept: "application/json" }) {
    body.set("csrfmiddlewaretoken", this.form.elements.csrfmiddlewaretoken.value);
    const response = await fetch(url, { method: "POST", body, headers, redirect: "error" }).catch(() => null);
    if (response?.ok) return response;
    this.say(this.words.failed, true);
    return null;
  }
}

const editors = new WeakMap();

export function editorOf(root) {
  if (!editors.has(root)) editors.set(root, new Editor(root));
  return editors.get(root);
}
