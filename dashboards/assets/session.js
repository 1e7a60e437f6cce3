// Keeps a tab in step with its session. The server refuses the tab's clicks whether or not this has run.
// After a sign-out the page is dropped. A lapsed session only covers it, so that unsaved work can go on.
import { element } from "./dom.js";
import { _ } from "./words.js";

const cover = document.createElement("dialog");
cover.className = "cover";
cover.setAttribute("closedby", "none");
document.body.append(cover);

function showCover() {
  const advice = _("Sign in again in a new tab, then come back. Unsaved work is kept here for an hour.");
  const title = element("strong", {}, _("Your session has ended"));
  const words = element("div", { className: "empty" }, title, element("p", {}, advice));
  const link = element("a", { href: "/sign-in", target: "_blank" }, _("Sign in again"));
  cover.replaceChildren(element("div", { className: "gate" }, words, link));
  cover.showModal();
}

// A reload would cut short this tab's way to the provider, whose own session would then stay open.
let isSigningOut = false;
document.addEventListener("submit", ({ target }) => (isSigningOut ||= target.action.endsWith("/sign-out")));

async function check() {
  const state = await fetch("/session").then((response) => response.text(), () => "unknown");
  if (state === "ended" && !isSigningOut) location.reload();
  else if (state === "lapsed" && !cover.open) showCover();
  else if (state === "open") cover.close();
}

setInterval(check, 3000);
document.addEventListener("visibilitychange", check);
