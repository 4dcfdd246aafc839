// The page round the table. The server draws its parts, and this puts them in place and passes on what is clicked.

/** @import { Update } from "./messages.js" */
import { light, showDiagram } from "./diagram.js";
import { byId, complain, find, onClick, recall, remember } from "./frame.js";
import { Link } from "./link.js";
import { mountTable } from "./table.js";

const [here, title] = [location.pathname, document.title];
const [door, remark] = [find("#door", HTMLFormElement), find("#remark form", HTMLFormElement)];
const [story, design] = [byId("story"), byId("design")];
let turn = "";
/** What the server sends only once. */
let lasting = { words: {}, swatches: {}, looks: {} };
let isStoryAtEnd = true;
let isDesigning = recall(`design ${here}`) === "open";

const table = mountTable(byId("table"), {
  pictureUrl: (path) => `${here}/picture?${new URLSearchParams({ path })}`,
  onDraft: (steps) => link.send({ do: "draft", turn, steps }),
  onPlay: (steps) => link.send({ do: "play", turn, steps }),
});

const { lang = "", release = "" } = document.documentElement.dataset;
const link = new Link(`${location.origin.replace("http", "ws")}${here}/socket?${new URLSearchParams({ lang, release })}`, {
  greeting: () => ({ key: recall("key"), token: recall(`token ${here}`) }),
  onUpdate: apply,
  onStatus(isUp) {
    byId("offline").hidden = isUp;
    for (const id of ["table", "tools", "banners", "people", "door"]) byId(id).inert = !isUp;
    byId("hint").replaceChildren();
  },
});

/** @param {Update} update */
function apply(update) {
  if (update.isOutdated) return location.reload();
  if (update.token) remember(`token ${here}`, update.token);
  if (update.farewell || update.isSentAway) return end(update.farewell);
  if (update.parts?.entrance || update.screen) showRoom(Boolean(update.screen));
  if (update.isSeated !== undefined) document.body.classList.toggle("is-seated", update.isSeated);
  if (update.isHost) {
    document.body.classList.add("is-host");
    showDesk();
  }
  if (update.turn) {
    turn = update.turn;
    byId("hint").replaceChildren();
    complain(byId("complaint"), "");
  }
  for (const [id, html] of Object.entries(update.parts ?? {})) replacePart(byId(id), html);
  if (update.screen) {
    const { words, swatches, looks } = { ...lasting, ...update.screen };
    lasting = { words, swatches, looks: { ...lasting.looks, ...looks } };
    table.show({ ...update.screen, ...lasting });
    document.title = update.screen.choice ? `${update.screen.status} · ${title}` : title; // for one who is in another tab
    find("#ask-hint", HTMLButtonElement).disabled = !update.screen.choice;
  }
  if (update.draft) table.show(update.draft);
  if (update.story) tell(update.story);
  if (update.hint?.turn === turn) byId("hint").innerHTML = update.hint.html;
  if (update.diagram !== undefined) showDiagram(update.diagram);
  if (update.lit !== undefined) light(update.lit);
  if (update.refusal && update.isOfMove) table.refuse(update.refusal);
  else if (update.refusal) {
    complain(byId("complaint"), update.refusal);
    byId("hint").replaceChildren();
  }
}

/** @param {boolean} hasJoined */
function showRoom(hasJoined) {
  door.hidden = hasJoined;
  byId("room").hidden = byId("tools").hidden = !hasJoined;
}

/** @param {string | undefined} farewell */
function end(farewell) {
  link.end();
  for (const id of ["room", "tools", "door", "banners", "hint"]) byId(id).hidden = true;
  byId("sent-away").hidden = Boolean(farewell);
  complain(byId("complaint"), farewell ?? "");
}

/** What was unfolded stays so, and the focus stays where it was. @param {HTMLElement} part @param {string} html */
function replacePart(part, html) {
  const unfolded = [...part.querySelectorAll("details[open]")].map(({ id }) => id);
  const focused = part.contains(document.activeElement) ? document.activeElement?.id : "";
  part.innerHTML = html;
  for (const id of unfolded) document.getElementById(id)?.setAttribute("open", "");
  if (focused) document.getElementById(focused)?.focus();
}

/** @param {{keep: number, html: string}} news */
function tell({ keep, html }) {
  story.setAttribute("aria-live", keep ? "polite" : "off"); // nobody wants the whole match read out again
  for (const beat of [...story.children].slice(keep)) beat.remove();
  story.insertAdjacentHTML("beforeend", html);
  followStory();
  byId("latest").replaceChildren(...[...story.children].slice(-3).reverse().map((beat) => beat.cloneNode(true)));
}

/** Unless the reader has scrolled back. */
function followStory() {
  if (isStoryAtEnd) story.scrollTop = story.scrollHeight;
}

new ResizeObserver(followStory).observe(story);
story.addEventListener("scroll", () => (isStoryAtEnd = story.scrollHeight - story.scrollTop - story.clientHeight < 60));

function showDesk() {
  design.setAttribute("aria-pressed", String(isDesigning));
  byId("desk").hidden = !isDesigning;
  link.send({ do: "design", isOpen: isDesigning });
}

design.addEventListener("click", () => {
  isDesigning = !isDesigning;
  remember(`design ${here}`, isDesigning ? "open" : "");
  showDesk();
});

find("[name=name]", HTMLInputElement, door).value = recall("name");
door.addEventListener("submit", (event) => {
  event.preventDefault();
  const name = find("[name=name]", HTMLInputElement, door).value;
  remember("name", name);
  link.send({ do: "join", name, toPlay: event.submitter?.getAttribute("value") !== "watch" });
});

byId("add-remark").addEventListener("click", () => {
  const select = find("select", HTMLSelectElement, remark);
  select.length = 1;
  for (const beat of story.querySelectorAll("[data-move]")) {
    const number = beat.getAttribute("data-move") ?? "";
    select.add(new Option(`${number}. ${beat.firstElementChild?.textContent}`, number, false, true));
  }
  find("#remark", HTMLDialogElement).showModal();
});

remark.addEventListener("submit", (event) => {
  event.preventDefault();
  const [move, text] = [find("select", HTMLSelectElement, remark), find("textarea", HTMLTextAreaElement, remark)];
  if (link.send({ do: "remark", move: Number(move.value), text: text.value })) text.value = "";
  remark.closest("dialog")?.close();
});

byId("ask-rules").addEventListener("click", () => link.send({ do: "rules" }));
byId("ask-undo").addEventListener("click", () => link.send({ do: "undo", turn }));
byId("ask-hint").addEventListener("click", () => {
  byId("hint").replaceChildren(find("#thinking", HTMLTemplateElement).content.cloneNode(true));
  link.send({ do: "hint", turn });
});
byId("complaint").addEventListener("click", () => byId("room").hidden || complain(byId("complaint"), ""));
byId("people").addEventListener("change", ({ target }) => {
  if (target instanceof HTMLSelectElement) link.send({ do: "reseat", seat: Number(target.dataset.seat), kind: target.value });
});

onClick("data-send", (request) => link.send(JSON.parse(request)));
onClick("data-open", (id) => find(`#${id}`, HTMLDialogElement).showModal());
onClick("data-copied", (copied, button) => {
  const field = find("#link", HTMLInputElement);
  field.select();
  // The clipboard's own interface is there only under TLS and on the host's computer.
  if (navigator.clipboard) navigator.clipboard.writeText(field.value).then(() => (button.textContent = copied), () => {});
  else if (document.execCommand("copy")) button.textContent = copied;
});
