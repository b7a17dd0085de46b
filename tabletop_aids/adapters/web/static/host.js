// Posts the host's forms as JSON, and keeps each game's standing up to date.

const OFFLINE = "The server cannot be reached.";
const problem = document.querySelector("#problem");

document.addEventListener("submit", async (event) => {
  event.preventDefault();
  const form = event.target;
  if (form.dataset.confirm && !confirm(form.dataset.confirm)) return;
  const button = form.querySelector("button");
  button.disabled = true; // a double tap must not start two games
  try {
    const reply = await fetch(location.pathname, {
      method: "POST",
      headers: { "Content-Type": "application/json" },
      body: JSON.stringify(Object.fromEntries(new FormData(form))),
    });
    if (reply.ok) {
      history.scrollRestoration = "manual"; // a new game is at the top
      history.replaceState(null, "", location.pathname);
      return location.reload();
    }
    problem.textContent = await reply.text();
  } catch {
    problem.textContent = OFFLINE;
  }
  button.disabled = false;
});

async function follow() {
  try {
    const games = document.hidden ? {} : await (await fetch(`${location.pathname}/standings`)).json();
    for (const game of document.querySelectorAll("[data-game]")) {
      const now = games[game.dataset.game];
      if (!now) continue;
      game.querySelector(".line").textContent = now.line;
      game.querySelector(".score").innerHTML = now.score;
      Object.assign(game.querySelector(".trouble"), { textContent: now.trouble, hidden: !now.trouble });
    }
    if (problem.textContent === OFFLINE) problem.textContent = "";
  } catch {
    problem.textContent = OFFLINE;
  }
  setTimeout(follow, 2000);
}

follow();
