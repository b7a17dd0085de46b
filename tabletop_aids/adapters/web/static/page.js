// Carries one screen: it posts the screen's messages, and waits for each new frame.

import { mount } from "./screen.js";

const OFFLINE = "The server cannot be reached. This page keeps trying.";
const PATIENCE = 15_000; // the server answers a wait within 10 seconds
const MESSAGE_PATIENCE = 60_000; // a hint may have to wait its turn
const PAGE = crypto.getRandomValues(new Uint32Array(2)).join("-"); // it names this page's screen

const main = document.querySelector("main");
const problem = document.querySelector("#problem");
const { run, number, covered } = main.dataset;
let shown = { run, number: Number(number), covered: covered !== undefined, html: main.innerHTML };
let waiting = new AbortController();
let screen = null; // there is none while the link does not work
let sending = Promise.resolve();

draw();

// A server that was restarted must learn from the page that its hand is covered.
const query = () => `page=${PAGE}&covered=${shown.covered}`;
const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));
let wake = () => {};
const rest = () => new Promise((resolve) => setTimeout((wake = resolve), 5000));

function draw() {
  if (!screen) {
    main.replaceChildren();
    problem.textContent = "";
    screen = mount(main, queue);
  }
  screen.update(shown.html);
}

function show(frame) {
  // The reply to a message and the reply to a wait can overtake each other.
  if (screen && frame.run === shown.run && frame.number <= shown.number) return;
  shown = frame;
  draw();
}

// Two taps on a map must arrive in their order.
function queue(message) {
  sending = sending.then(() => send(message));
}

// A calculator's answer may lie below a long form.
main.addEventListener("submit", async () => {
  await sending;
  main.querySelector(".ta-said")?.scrollIntoView({ block: "nearest" });
});

async function send(message) {
  try {
    const reply = await fetch(`${location.pathname}?${query()}`, {
      method: "POST",
      headers: { "Content-Type": "application/json" },
      body: JSON.stringify(message),
      signal: AbortSignal.timeout?.(MESSAGE_PATIENCE),
    });
    problem.textContent = reply.ok ? "" : await reply.text();
    if (reply.ok) return show(await reply.json());
  } catch {
    problem.textContent = OFFLINE;
  }
  screen?.update(shown.html); // so that it can be tried again, which never plays a move twice
}

async function follow() {
  for (;;) {
    // A browser allows only six connections to a server, so a tab that is out of sight holds none.
    // It asks now and then, so that its title can say whose turn it is.
    if (document.hidden) await rest();
    const wait = (waiting = new AbortController());
    const timer = setTimeout(() => wait.abort(OFFLINE), PATIENCE);
    // After a failure, ask for a reply at once, so that the warning goes as soon as it can.
    const after = problem.textContent === OFFLINE || !screen || document.hidden ? "" : `${shown.run}-${shown.number}`;
    try {
      const reply = await fetch(`${location.pathname}/frame?${query()}&after=${after}`, { signal: wait.signal });
      if (reply.status === 404) {
        main.replaceChildren();
        screen = null;
        problem.textContent = await reply.text();
        await pause(2000); // the seat may come back from a bot
        continue;
      }
      if (reply.status === 429) await pause(500); // there is no room to wait, so it asks again
      else if (!reply.ok) throw new Error(reply.statusText);
      if (problem.textContent === OFFLINE) problem.textContent = "";
      if (reply.status === 200) show(await reply.json());
    } catch {
      if (wait.signal.aborted && wait.signal.reason !== OFFLINE) continue;
      problem.textContent = OFFLINE;
      await pause(500);
    } finally {
      clearTimeout(timer);
    }
  }
}

// A phone that slept may be waiting on a dead connection, so it asks again.
document.addEventListener("visibilitychange", () => {
  waiting.abort();
  wake();
});
addEventListener("online", () => waiting.abort());
follow();
