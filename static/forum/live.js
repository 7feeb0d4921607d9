// htmx polls for new posts. This fits them in, with the new banner and panel, so that nothing in view moves.
import { phaseIn } from "./drafts.js";

const STALE_AFTER = 60_000;

const inView = (element) => {
  const { top, bottom } = element.getBoundingClientRect();
  return bottom > 0 && top < innerHeight;
};

// What the reader has his eyes on: the text he is typing, else the first post in view. At the very top, nothing.
function anchor(editor) {
  const isTyping = editor && document.activeElement === editor.box && inView(editor.box);
  if (isTyping && getComputedStyle(editor.form).position !== "fixed") return editor.box;
  return scrollY > 0 ? ([...document.querySelectorAll(".post")].find(inView) ?? editor?.box) : null;
}

const isEdited = (field) =>
  field.matches("select")
    ? [...field.options].some((option, place) => option.selected !== option.defaultSelected && place > 0)
    : field.matches("[type=checkbox], [type=radio]")
      ? field.checked !== field.defaultChecked
      : field.value !== field.defaultValue;

// Keeps what was opened, filled in, focused and scrolled to.
function refill(place, fresh) {
  const nameOf = (element) =>
    element.id || (element.matches("details") ? element.className : `${element.form?.getAttribute("action")} ${element.name}`);
  const twins = (selector) => {
    const [old, renewed] = [place, fresh].map((root) => [...root.querySelectorAll(selector)]);
    const rank = (all, element) => all.filter((other) => nameOf(other) === nameOf(element)).indexOf(element);
    return old
      .map((element) => [element, renewed.filter((other) => nameOf(other) === nameOf(element))[rank(old, element)]])
      .filter(([, twin]) => twin);
  };
  for (const [old, twin] of twins("details")) twin.open = old.open;
  for (const [old, twin] of twins("input:not([type=hidden]), textarea, select")) {
    if (!isEdited(old)) continue;
    if (!old.matches("[type=checkbox], [type=radio]")) twin.value = old.value;
    else if (twin.value === old.value) twin.checked = old.checked;
  }
  const focused = twins("a, button, summary, input, select").find(([old]) => old === document.activeElement)?.[1];
  const { scrollTop } = place;
  place.replaceChildren(fresh);
  place.scrollTop = scrollTop;
  focused?.focus({ preventScroll: true });
  htmx.process(place);
}

// Refills a post that was edited, hidden or reacted to. Its signature shows once a page, so it stays as it was.
function renew(post) {
  const shown = document.getElementById(post.id);
  if (!shown) return;
  const signature = shown.querySelector(".post-signature");
  const renewed = post.querySelector(".post-signature");
  if (!signature) renewed?.remove();
  else if (!renewed && !post.querySelector(".post-hidden")) post.append(signature);
  const fresh = new DocumentFragment();
  fresh.append(...post.childNodes);
  refill(shown, fresh);
}

export function goLive(editor) {
  const newsButton = document.getElementById("to-news");
  const status = document.getElementById("news-status");
  const waiting = new Map();
  const watcher = new IntersectionObserver((entries) => entries.at(-1).isIntersecting && (newsButton.hidden = true));
  let firstNew = null;
  let refreshedAt = Date.now();

  // The form gets the new phase's controls, but must go on naming the phase that its text was written for.
  function moveOn(place, fresh) {
    for (const field of fresh.querySelectorAll("input[type=hidden]")) field.remove();
    fresh.prepend(...place.querySelectorAll("input[type=hidden]"));
    refill(place, fresh);
    editor.say(editor.words.movedOn, true);
  }

  function isBusy(name, place, fresh) {
    if (name === "composer" && editor.box.value.trim()) {
      if (phaseIn(fresh) !== phaseIn(place)) moveOn(place, fresh.cloneNode(true));
      return true;
    }
    return place.contains(document.activeElement) && document.activeElement.matches("textarea, input[type=text], input:not([type])");
  }

  function steadily(change) {
    const watched = anchor(editor);
    const top = watched?.getBoundingClientRect().top;
    change();
    if (watched) scrollBy({ top: watched.getBoundingClientRect().top - top, behavior: "instant" });
  }

  function applyWaiting() {
    for (const [name, fresh] of waiting) {
      const place = document.querySelector(`[data-live="${name}"]`);
      if (place && isBusy(name, place, fresh)) continue;
      waiting.delete(name);
      if (place) refill(place, fresh);
    }
  }

  function announce(post) {
    status.textContent = `${status.dataset.text}: ${post.querySelector(".post-author").textContent}`;
    if (!newsButton.hidden || post.getBoundingClientRect().top < innerHeight) return;
    firstNew = post;
    newsButton.hidden = false;
    watcher.disconnect();
    watcher.observe(post);
  }

  function arrive(html) {
    refreshedAt = Date.now();
    const answer = Object.assign(document.createElement("template"), { innerHTML: html }).content;
    const posts = answer.querySelector("[data-posts]").content;
    const first = posts.querySelector(".post");
    for (const part of answer.querySelectorAll("[data-fresh]")) waiting.set(part.dataset.fresh, part.content);
    steadily(() => {
      answer.querySelector("[data-changed]").content.querySelectorAll(".post").forEach(renew);
      document.getElementById("posts").append(posts);
      applyWaiting();
    });
    htmx.process(document.getElementById("posts"));
    if (first) announce(first);
    document.dispatchEvent(new Event("forum:news"));
  }

  // A hidden tab asks for nothing, so that nothing is marked as read unseen.
  document.addEventListener("htmx:beforeRequest", (event) => event.target.id === "poll" && document.hidden && event.preventDefault());
  document.addEventListener("visibilitychange", () => document.hidden || htmx.trigger("#poll", "poll"));
  // A phase can change, or a ban end, without a post in this thread.
  document.addEventListener("htmx:configRequest", ({ target, detail }) => {
    const dressed = document.querySelector("[data-live=banner], [data-live=closed] > *");
    if (target.id === "poll" && dressed && Date.now() - refreshedAt > STALE_AFTER) detail.parameters.anyway = 1;
  });
  document.addEventListener("htmx:beforeSwap", ({ target, detail }) => {
    if (target.id === "poll" && detail.xhr.status === 200) arrive(detail.serverResponse);
  });
  editor?.box.addEventListener("input", () => editor.box.value.trim() || steadily(applyWaiting));
  newsButton.addEventListener("click", () => firstNew.scrollIntoView());
}
