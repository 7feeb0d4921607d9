// What is typed stays in this browser until the site has confirmed that it was posted.
const PREFIX = "draft:";
const KEPT_FOR = 30 * 24 * 3600 * 1000;

// Storage can be full or forbidden; writing must work all the same.
function load(key) {
  try {
    return JSON.parse(localStorage.getItem(key));
  } catch {
    return null;
  }
}

function store(key, draft) {
  try {
    if (draft) localStorage.setItem(key, JSON.stringify(draft));
    else localStorage.removeItem(key);
  } catch {}
}

// The hidden fields by which a form names the phase that it was written for.
export function phaseIn(element) {
  return [...(element?.querySelectorAll("input[type=hidden]") ?? [])].map((field) => field.value).join();
}

export function forgetSentDrafts() {
  const address = new URL(location);
  const confirmed = address.searchParams.has("sent");
  try {
    const sent = sessionStorage.getItem("draft-sent");
    sessionStorage.removeItem("draft-sent");
    for (const key of Object.keys(localStorage).filter((name) => name.startsWith(PREFIX))) {
      if (confirmed && key === sent) store(key, { sent: true, at: Date.now() });
      else if (load(key)?.at < Date.now() - KEPT_FOR) store(key, null);
    }
  } catch {}
  if (confirmed) {
    address.searchParams.delete("sent");
    history.replaceState(null, "", address);
  }
}

export function keepDraft(editor) {
  const { box, form, root } = editor;
  const key = PREFIX + root.dataset.draft;
  const phase = () => phaseIn(form.querySelector("[data-live=composer]"));
  const others = (root.dataset.draftFields?.split(" ") ?? []).map((name) => form.elements[name]).filter(Boolean);
  const save = () => {
    const fields = Object.fromEntries(others.map((field) => [field.name, field.value]));
    const isBegun = box.value.trim() || others.some((field) => field.value !== field.defaultValue);
    store(key, isBegun && { text: box.value, fields, phase: phase(), at: Date.now() });
  };
  let onServer = Boolean(box.defaultValue && form.dataset.draftUrl);

  const draft = load(key);
  if (draft && !draft.sent && !("typed" in root.dataset)) {
    // A quote link opens the form with the quote in it, which goes below what was typed before.
    const quote = new URLSearchParams(location.search).has("quote") ? box.defaultValue : "";
    box.value = draft.text.includes(quote) ? draft.text : `${draft.text}\n${quote}`;
    for (const field of others) field.value = draft.fields?.[field.name] ?? field.value;
    const movedOn = draft.phase !== phase();
    editor.say(movedOn ? editor.words.movedOn : editor.words.restored, movedOn);
  }

  // Going back, a browser fills the form in again, also with what has been posted since.
  addEventListener("pageshow", ({ persisted }) => {
    const cameBack = persisted || performance.getEntriesByType("navigation")[0]?.type === "back_forward";
    if (!cameBack) return;
    setTimeout(() => {
      if (!load(key)?.sent) return;
      form.reset();
      if (persisted && form.dataset.draftUrl) box.value = "";
      editor.say("");
    });
  });
  for (const field of others) field.addEventListener("input", save);
  box.addEventListener("input", () => {
    save();
    if (box.value.trim()) return;
    editor.say("");
    if (onServer) editor.post(form.dataset.draftUrl, new FormData());
    onServer = false;
  });
  form.addEventListener("submit", () => {
    save();
    try {
      sessionStorage.setItem("draft-sent", key);
    } catch {}
  });
}
