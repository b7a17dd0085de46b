// The browser's side of the play screen. Python draws the markup and decides everything. This
// script shows it, makes marked things tappable, and sends each tap, button or form back.

const DOUBLE_CLICK_MS = 500;
const SETTLE_MS = 250; // after a new position is drawn, when a late second click may still land
const SAME_SPOT_PX = 24;
const THUMB_PX = 22;
const THINGS = ".ta-board [data-part]";
const CARDS = ".ta-board div[role=group]";
const CONTROLS = "button, input, textarea, select, summary, [tabindex]";
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const YOUR_TURN = "Your turn · ";
let mounted = 0;

/** Show a screen in `element`. `send` gets each message, and `update` takes the new markup. */
export function mount(element, send) {
  const root = element.appendChild(document.createElement("div"));
  root.className = "ta-screen";
  const listId = `ta-names-${++mounted}-${Math.random().toString(36).slice(2)}`;
  const find = (selector) => root.querySelector(selector);
  const stamp = () => root.firstElementChild?.dataset.at;
  const marks = () => find("[data-marks]")?.dataset.marks ?? "{}";
  const title = document.title.replace(YOUR_TURN, "");
  let lastPress = { time: -Infinity };
  let drawnAt = -Infinity;
  let tapped = []; // the names of the things tapped, which tell equal cards apart
  let wantedFocus = null;

  function post(message) {
    root.setAttribute("aria-busy", "true");
    send({ ...message, at: stamp() });
  }

  // The second half of a double click may land on a new button, so the stamp cannot catch it.
  function repeatsLastPress(event) {
    const press = { time: Date.now(), x: event.clientX, y: event.clientY, key: !event.detail };
    const near = Math.hypot(press.x - lastPress.x, press.y - lastPress.y) < SAME_SPOT_PX;
    const same = press.key ? lastPress.key && !lastPress.movedOn : near && !lastPress.key;
    const soon = press.time - lastPress.time < DOUBLE_CLICK_MS || press.time - drawnAt < SETTLE_MS;
    if (same && (soon || (event.detail === 2 && event.pointerType === "mouse"))) return true;
    lastPress = press;
    return false;
  }

  function press(event) {
    if (event.detail && event.target.closest("[type=submit]")) {
      if (repeatsLastPress(event)) event.preventDefault();
      return;
    }
    const target = event.target.closest(`button[data-send], ${THINGS}, ${CARDS}`) ?? nearMiss(event);
    if (!target || (target.dataset.state !== "square" && repeatsLastPress(event))) return;
    if (target.dataset.send) return post(JSON.parse(target.dataset.send));
    const { state, part = target.getAttribute("aria-label") } = target.dataset;
    if (!state) return post({ do: "explain", part });
    const picked = state === "picked";
    tapped = tapped.filter((name) => name !== nameOf(target));
    if (!picked) tapped.push(nameOf(target));
    post({ do: picked ? "untap" : "tap", part });
  }

  root.addEventListener("click", press);
  root.addEventListener("submit", (event) => {
    event.preventDefault();
    const fields = Object.fromEntries(new FormData(event.target));
    post({ ...fields, ...JSON.parse(event.target.dataset.send) });
  });
  root.addEventListener("change", async ({ target }) => {
    if (target.files?.length) target.previousElementSibling.value = await target.files[0].text();
    // A calculator's form is sent as it is filled in, since a tap beside it needs its values.
    if (target.name && target.form?.dataset.kept !== undefined) {
      post({ ...Object.fromEntries(new FormData(target.form)), do: "aid", unfinished: true });
    }
    const sent = target.selectedOptions?.[0].dataset.send;
    if (sent) post(JSON.parse(sent));
  });
  root.addEventListener("keydown", (event) => {
    // JupyterLab would take letters for its own commands, and stop Enter from sending a form.
    if (!event.ctrlKey && !event.metaKey) event.stopPropagation();
    const thing = event.target.closest("[data-state]");
    if (event.key === "Enter" || event.key === " ") {
      if (event.repeat && !event.target.matches("input, textarea")) event.preventDefault();
      else if (thing) {
        event.preventDefault();
        press(event);
      }
      return;
    }
    lastPress.movedOn = true;
    if (event.key === "Escape") {
      post(find(".ta-pane section") ? { do: "open", pane: "" } : { do: "cancel" });
    } else if (thing && event.key in ARROWS) {
      event.preventDefault();
      neighbour(thing, root.querySelectorAll("[data-state]"), ARROWS[event.key])?.focus();
    }
  });

  /** Name a control in a way that outlasts a redraw. */
  function nameOf(control) {
    const { part, send } = control.dataset;
    if (part === undefined) return send ?? `${control.form?.dataset.send} ${control.name}`;
    const alike = [...root.querySelectorAll(THINGS)].filter((e) => e.dataset.part === part);
    return `${part} ${alike.indexOf(control)}`;
  }

  function markThings() {
    const { picked = [], following = [], tappable = [] } = JSON.parse(marks());
    if (!picked.length) tapped = [];
    const things = [...root.querySelectorAll(THINGS)];
    const chosen = new Set();
    for (const part of picked) {
      const free = things.filter((thing) => thing.dataset.part === part && !chosen.has(thing));
      const thing = free.find((each) => tapped.includes(nameOf(each))) ?? free[0];
      if (thing) chosen.add(thing);
    }
    for (const thing of things) {
      const { part } = thing.dataset;
      const open = following.includes(part) ? "next" : tappable.includes(part) && "other";
      const state = chosen.has(thing) ? "picked" : open;
      if (!state) continue;
      thing.dataset.state = state;
      thing.setAttribute("role", "button");
      thing.setAttribute("aria-pressed", state === "picked");
      thing.setAttribute("tabindex", state === "other" ? -1 : 0);
      if (!thing.hasAttribute("aria-label")) thing.setAttribute("aria-label", part);
      thing.ownerSVGElement?.setAttribute("role", "group"); // an image would hide its buttons
    }
    showTotal(find(".ta-total"), [...chosen]);
  }

  function restoreFocus(focused) {
    const prompt = find(".ta-prompt");
    if (focused === prompt || !root.contains(document.activeElement)) {
      // While the bots move there are no buttons, so the prompt keeps the place.
      const again = [...root.querySelectorAll(CONTROLS)].find((e) => nameOf(e) === wantedFocus);
      for (const control of [prompt, again]) control?.focus({ preventScroll: true });
    }
  }

  function update(html) {
    const focused = root.contains(document.activeElement) && document.activeElement;
    if (focused && focused !== find(".ta-prompt")) wantedFocus = nameOf(focused);
    const before = { stamp: stamp(), marks: marks(), ...Object.fromEntries(notes()) };
    const template = document.createElement("template");
    template.innerHTML = html;
    patch(root, template.content);
    root.removeAttribute("aria-busy");
    find("datalist")?.setAttribute("id", listId);
    find("datalist")?.previousElementSibling.setAttribute("list", listId);
    // The rest of a refused line is sent only once. Setting it makes it the reader's own text.
    const box = find(".ta-tools input");
    if (box?.defaultValue && box.value === box.defaultValue) box.value = box.defaultValue;
    if (!element.closest(".ta-notebook")) document.title = (find(".ta-wanted") ? YOUR_TURN : "") + title;
    markThings();
    if (focused) restoreFocus(focused);
    if (stamp() !== before.stamp) {
      drawnAt = Date.now();
      find(".ta-news > details")?.toggleAttribute("open", getComputedStyle(root.firstChild).flexDirection === "row");
      // Long news shows its newest end, unless the goal or a pane stands above it.
      const notes = find(".ta-notes");
      notes.scrollTop = find(".ta-notes section, .ta-welcome:not(:empty)") ? 0 : notes.scrollHeight;
    }
    if (marks() !== before.marks || (stamp() !== before.stamp && !find(".ta-picked button"))) {
      find(".ta-moves").scrollTop = 0;
      for (const area of root.querySelectorAll(".ta-table, .ta-hand")) showChoices(area);
    }
    for (const [name, text] of notes()) {
      if (!text || text === before[name]) continue;
      if (!name.endsWith("said")) reveal(find(name));
      else if (before[name] !== undefined) find(name).scrollIntoView({ block: "nearest" });
    }
    if (focused && find(".ta-pane section") && !before[".ta-pane"]) {
      find(".ta-pane section").focus({ preventScroll: true });
    }
  }

  /** List the notes that are scrolled into sight when they change, with their text. */
  function notes() {
    const text = (name) => (name === ".ta-pane" && find(".ta-pane .ta-desk") ? "aids" : find(name)?.textContent);
    return [".ta-pane", ".ta-hint", ".ta-pane .ta-said"].map((name) => [name, text(name)]);
  }

  return { update };
}

/** Make a node's children like those of a model. What stays keeps its focus, text and scrolling. */
function patch(node, model) {
  const wanted = [...model.childNodes];
  while (node.childNodes.length > wanted.length) node.lastChild.remove();
  wanted.forEach((child, index) => {
    const old = node.childNodes[index];
    if (!old) node.append(child);
    else if (identity(old) !== identity(child)) old.replaceWith(child);
    else if (old.nodeType !== Node.ELEMENT_NODE) {
      if (old.nodeValue !== child.nodeValue) old.nodeValue = child.nodeValue;
    } else {
      for (const { name } of [...old.attributes]) {
        // A fold stays as the reader left it, and a marked thing must not lose the focus.
        const kept = name === "open" || (name === "tabindex" && old === document.activeElement);
        if (!kept && !child.hasAttribute(name)) old.removeAttribute(name);
      }
      for (const { name, value } of child.attributes) {
        if (name !== "open" && old.getAttribute(name) !== value) old.setAttribute(name, value);
      }
      patch(old, child);
    }
  });
}

function identity(node) {
  return [node.nodeName, node.dataset?.key, node.dataset?.send, node.dataset?.part].join("\n");
}

function showTotal(output, things) {
  const target = things.find((thing) => thing.dataset.needs !== undefined);
  if (!output || !target) return;
  const paying = things.filter((thing) => thing !== target);
  const total = paying.reduce((sum, thing) => sum + Number(thing.dataset.value ?? 0), 0);
  output.textContent = `${total} of ${target.dataset.needs}`;
  output.classList.toggle("ta-enough", total >= Number(target.dataset.needs));
}

/** Scroll an element to the top of an area, and leave the page around the screen alone. */
function reveal(element, area = element.closest(".ta-notes"), margin = 6) {
  area.scrollTop += element.getBoundingClientRect().top - area.getBoundingClientRect().top - margin;
}

/** Scroll just far enough to show all the things in play, or else at least one of them. */
function showChoices(area, margin = 8) {
  const totals = area.querySelector(".ta-facts:has(+ div tr[data-state])")?.offsetHeight ?? 0;
  const { y, bottom } = area.getBoundingClientRect();
  const top = y + totals; // they stick to the top, and would cover a row
  const things = [...area.querySelectorAll("[data-state=next], [data-state=picked]")].filter(isShown);
  if (!things.length) return;
  const boxes = things.map((thing) => thing.getBoundingClientRect());
  const above = top + margin - Math.min(...boxes.map((box) => box.top));
  const below = Math.max(...boxes.map((box) => box.bottom)) + margin - bottom;
  const head = things[0].closest("table")?.tHead?.offsetHeight ?? 0; // never show half of it
  if (above + below + head <= 0) area.scrollTop += Math.max(below, 0) - Math.max(above, 0);
  else if (!boxes.some((box) => box.top >= top && box.bottom <= bottom)) {
    reveal(things[0], area, totals + 26);
  }
}

function isShown(thing) {
  return !thing.closest("details:not([open])");
}

function centre(thing) {
  const { x, y, width, height } = thing.getBoundingClientRect();
  return [x + width / 2, y + height / 2];
}

/** Give the thing with the lowest cost, which is worked out from its offset to a point. */
function cheapest(things, [x0, y0], costOf) {
  let best = { cost: Infinity };
  for (const thing of [...things].filter(isShown)) {
    const [x, y] = centre(thing);
    const cost = costOf(x - x0, y - y0);
    if (cost < best.cost) best = { cost, thing };
  }
  return best.thing;
}

/** A map's squares are smaller than a thumb, so a tap just beside a choice counts for it. */
function nearMiss({ target, clientX, clientY }) {
  const things = target.closest("svg")?.querySelectorAll("[data-state]") ?? [];
  const distance = (x, y) => (Math.hypot(x, y) <= THUMB_PX ? Math.hypot(x, y) : Infinity);
  return cheapest(things, [clientX, clientY], distance);
}

/** Find the nearest thing in a direction, preferring one that is straight ahead. */
function neighbour(from, things, [right, down]) {
  return cheapest(things, centre(from), (x, y) => {
    const ahead = x * right + y * down;
    return ahead > 4 ? ahead + 3 * Math.abs(x * down + y * right) : Infinity;
  });
}

// What anywidget calls in a notebook.
export default {
  render({ model, el }) {
    el.classList.add("ta-notebook");
    // Markup comes in messages and never as widget state, which a notebook may save to its file.
    const view = Math.random().toString(36).slice(2);
    const note = el.appendChild(document.createElement("p"));
    note.textContent = "Run this cell to play.";
    const screen = mount(el, (message) => model.send({ view, message }));
    const draw = (reply) => {
      if (reply.view !== view) return;
      note.remove();
      screen.update(reply.html);
    };
    model.on("msg:custom", draw);
    model.send({ view });
    return () => model.off("msg:custom", draw);
  },
};
