// Offers names after an @. Arrow keys choose, Enter or Tab takes, Escape closes.
const TYPING_A_NAME = /(?<=^|[^\p{L}\p{N}@/])@([\p{L}\p{N}_.'’-]{0,30})$/u;
const NEEDS_NO_QUOTES = /^[\p{L}\p{N}_]+(?:[.'’-][\p{L}\p{N}_]+)*$/u;

export function completeMentions(editor) {
  const { box, root } = editor;
  const list = root.querySelector(".editor-names");
  const typed = () => TYPING_A_NAME.exec(box.value.slice(Math.max(0, box.selectionStart - 40), box.selectionStart));
  let timer;
  let chosen = 0;

  function choose(index) {
    const options = [...list.children];
    chosen = (index + options.length) % options.length;
    options.forEach((option, place) => option.setAttribute("aria-selected", place === chosen));
    box.setAttribute("aria-activedescendant", options[chosen].id);
  }

  function offer(names) {
    const option = (name, place) =>
      Object.assign(document.createElement("li"), { role: "option", id: `${list.id}-${place}`, textContent: name });
    list.replaceChildren(...names.map(option));
    list.hidden = !names.length;
    if (names.length) choose(0);
    else box.removeAttribute("aria-activedescendant");
  }

  function take({ textContent: name }) {
    const start = typed();
    offer([]);
    if (start) editor.replace(NEEDS_NO_QUOTES.test(name) ? `@${name} ` : `@"${name}" `, box.selectionStart - start[0].length);
  }

  async function ask(start) {
    const query = new URLSearchParams({ q: start, thread: root.dataset.thread });
    const answer = await fetch(`${editor.words.mentionsUrl}?${query}`).then((response) => response.json()).catch(() => null);
    if (answer && typed()?.[1] === start) offer(answer.names);
  }

  box.setAttribute("aria-controls", list.id);
  box.setAttribute("aria-autocomplete", "list");
  box.addEventListener("input", () => {
    clearTimeout(timer);
    const start = typed();
    if (start) timer = setTimeout(ask, 150, start[1]);
    else offer([]);
  });
  box.addEventListener("keydown", (event) => {
    if (list.hidden) return;
    if (event.key === "ArrowDown") choose(chosen + 1);
    else if (event.key === "ArrowUp") choose(chosen - 1);
    else if (event.key === "Enter" || event.key === "Tab") take(list.children[chosen]);
    else if (event.key === "Escape") offer([]);
    else return;
    event.preventDefault();
  });
  list.addEventListener("mousedown", (event) => event.preventDefault());
  list.addEventListener("click", (event) => event.target.matches("li") && take(event.target));
}
