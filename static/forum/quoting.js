// Quoting a post, a selection, or several posts gathered over several pages.
import { showReply } from "./sheet.js";

export function offerQuoting(editor) {
  const key = `quotes:${editor.root.dataset.draft}`;
  const collectedButton = document.getElementById("quote-collected");
  const selectionButton = document.getElementById("quote-selection");
  const collected = new Set();
  let selection = null;

  async function quote(ids, part = "") {
    const body = new FormData();
    for (const id of ids) body.append("quote", id);
    body.set("part", part);
    const response = await editor.post(editor.form.dataset.quoteUrl, body);
    showReply();
    if (response) editor.append((await response.json()).text);
    editor.box.scrollIntoView({ block: "center" });
    return Boolean(response);
  }

  function showCollected() {
    for (const box of document.querySelectorAll("input[name=quote]")) box.checked = collected.has(box.value);
    collectedButton.classList.toggle("filled", collected.size > 0);
    collectedButton.lastElementChild.textContent = `(${collected.size})`;
    try {
      sessionStorage.setItem(key, [...collected].join(" "));
    } catch {}
  }

  document.addEventListener("change", ({ target }) => {
    if (target.name !== "quote") return;
    if (target.checked) collected.add(target.value);
    else collected.delete(target.value);
    showCollected();
  });

  collectedButton.addEventListener("click", async (event) => {
    event.preventDefault();
    if (await quote(collected)) collected.clear();
    showCollected();
  });

  document.addEventListener("click", (event) => {
    const link = event.target.closest("[data-quote]");
    if (!link) return;
    event.preventDefault();
    const { post } = link.closest("[data-post]").dataset;
    quote([post], selection?.post === post ? selection.text : "");
  });

  // Words picked out of a quote are not the author's own, and must not be put in his mouth.
  document.addEventListener("selectionchange", () => {
    const picked = getSelection();
    const range = picked.isCollapsed ? null : picked.getRangeAt(0);
    const node = range?.commonAncestorContainer;
    const body = (node?.closest ? node : node?.parentElement)?.closest(".post:has([data-quote]) > .bb:not(.post-signature)");
    const own = body && ![...body.querySelectorAll(".bb-quote")].some((inner) => range.intersectsNode(inner));
    const text = own && picked.toString().trim();
    selection = text ? { post: body.parentElement.dataset.post, text } : null;
    selectionButton.hidden = !selection;
  });
  selectionButton.addEventListener("mousedown", (event) => event.preventDefault());
  selectionButton.addEventListener("click", () => selection && quote([selection.post], selection.text));

  try {
    for (const id of sessionStorage.getItem(key)?.match(/\S+/g) ?? []) collected.add(id);
  } catch {}
  showCollected();
}
