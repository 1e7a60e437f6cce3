// Keeps a tab in step with its session. The server refuses the tab's clicks whether or not this has run.
// After a sign-out the page is dropped. A lapsed session only covers it, so that unsaved work can go on.
const cover = document.createElement("dialog");
cover.className = "cover";
cover.innerHTML = `<div class="gate"><div class="empty"><strong>Your session has ended</strong>
  <p>Sign in again in a new tab, then come back. Unsaved work is kept here for an hour.</p></div>
  <a href="/sign-in" target="_blank">Sign in again</a></div>`;
cover.setAttribute("closedby", "none");
document.body.append(cover);

async function check() {
  const state = await fetch("/session").then((response) => response.text(), () => "unknown");
  if (state === "ended") location.reload();
  else if (state === "lapsed" && !cover.open) cover.showModal();
  else if (state === "open") cover.close();
}

setInterval(check, 3000);
document.addEventListener("visibilitychange", check);
