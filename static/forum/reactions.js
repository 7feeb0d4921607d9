// Reacts without leaving the page. The next poll brings the new counts.
function offerChoices(link) {
  const choices = document.getElementById("reaction-choices").content.firstElementChild.cloneNode(true);
  for (const button of choices.children) button.formAction = link.href;
  document.querySelector(".reactions.choosing")?.remove();
  link.closest("details").open = false;
  link.closest("header").after(choices);
  choices.firstElementChild.focus();
}

async function send(button) {
  const body = new FormData(button.form, button);
  const response = await fetch(button.formAction, { method: "POST", body, headers: { "HX-Request": "true" } }).catch(() => null);
  // Sent as a plain form, a refusal comes with its reason.
  if (response?.status !== 204) return button.form.requestSubmit(button);
  const post = button.closest(".post");
  if (button.closest(".choosing")) post.querySelector(".menu > summary").focus();
  post.querySelector(".choosing")?.remove();
  htmx.trigger("#poll", "poll");
}

export function offerReactions() {
  document.getElementById("posts").addEventListener("click", (event) => {
    const control = event.target.closest("[data-react], .reactions button");
    if (!control) return;
    event.preventDefault();
    if (control.matches("a")) offerChoices(control);
    else send(control);
  });
}
