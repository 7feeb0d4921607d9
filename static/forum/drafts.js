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
      if ((confirmed && key === sent) || load(key)?.at < Date.now() - KEPT_FOR) store(key, null);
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
  const save = () => store(key, box.value.trim() && { text: box.value, phase: phase(), at: Date.now() });
  let onServer = Boolean(box.defaultValue && form.dataset.draftUrl);

  const draft = load(key);
  if (draft && !("typed" in root.dataset)) {
    box.value = draft.text;
    const movedOn = draft.phase !== phase();
    editor.say(movedOn ? editor.words.movedOn : editor.words.restored, movedOn);
  }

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
