// The host's first page: the tables, the finished matches and the games.

import { byId, complain, find, onClick, recall, remember } from "./frame.js";

const setup = find("#setup", HTMLDialogElement);
let isOpening = false;

/** The server's answer, or else nothing, once the reason is shown. @param {string} path @param {RequestInit} how */
async function ask(path, how = {}) {
  const place = setup.open ? find("[role=alert]", HTMLElement, setup) : byId("complaint");
  try {
    const answer = await fetch(path, { ...how, headers: { Authorization: `Bearer ${recall("key")}` } });
    const text = await answer.text();
    byId("locked").hidden = answer.status !== 401;
    complain(place, answer.ok || answer.status === 401 ? "" : text);
    return answer.ok ? text : undefined;
  } catch {
    complain(place, byId("complaint").dataset.offline ?? "");
    return undefined;
  }
}

/** @param {string} id @param {string} path */
async function fill(id, path) {
  byId(id).innerHTML = (await ask(path)) ?? "";
}

/** @param {object} order */
async function openTable(order) {
  if (isOpening) return;
  isOpening = true;
  const answer = await ask("/tables", { method: "POST", body: JSON.stringify(order) });
  if (answer) location.assign(JSON.parse(answer).table);
  else isOpening = false;
}

/** @param {string} selector */
const fieldsOf = (selector) =>
  [...setup.querySelectorAll(selector)].filter((one) => one instanceof HTMLInputElement || one instanceof HTMLSelectElement);

/** The seats and the options depend on the number of players. What was chosen stays. @param {string} game */
async function showSetup(game, players = "") {
  const html = await ask(`/lobby/setup?${new URLSearchParams({ game, players })}`);
  if (!html) return;
  const chosen = fieldsOf("[data-key]").filter((one) => players && one.value !== one.dataset.default);
  setup.innerHTML = html;
  find("[name=name]", HTMLInputElement, setup).value = recall("name");
  for (const field of fieldsOf("[data-key]")) {
    field.value = chosen.find((one) => one.dataset.key === field.dataset.key)?.value ?? field.value;
  }
  if (setup.open) find("[name=players]", HTMLElement, setup).focus();
  else setup.showModal();
}

const gameOfSetup = () => find("form", HTMLFormElement, setup).dataset.game ?? "";

setup.addEventListener("change", ({ target }) => {
  if (!(target instanceof HTMLInputElement || target instanceof HTMLSelectElement)) return;
  if (target.name === "name") remember("name", target.value);
  if (target.name === "players") showSetup(gameOfSetup(), target.value);
  if (target.name === "seat" && target.value === "me") {
    for (const other of fieldsOf("[name=seat]")) if (other !== target && other.value === "me") other.value = "guest";
  }
});

setup.addEventListener("submit", (event) => {
  event.preventDefault();
  // An option that is left alone follows the spec, also when that is edited later.
  const changed = fieldsOf("[data-option]").filter((one) => one.value !== one.dataset.default);
  openTable({
    game: gameOfSetup(),
    name: find("[name=name]", HTMLInputElement, setup).value,
    seats: fieldsOf("[name=seat]").map((one) => one.value),
    options: Object.fromEntries(changed.map((one) => [one.dataset.option, one.value])),
  });
});

onClick("data-play", (game) => openTable({ game }));
onClick("data-setup", (game) => showSetup(game));
onClick("data-close", async (path) => {
  if ((await ask(path, { method: "DELETE" })) !== undefined) fill("listings", "/lobby/tables");
});

function enter() {
  const key = new URLSearchParams(location.hash.slice(1)).get("key");
  if (key) {
    remember("key", key);
    history.replaceState(null, "", "/"); // so that the address can be shown around
  }
  isOpening = false;
  byId("locked").hidden = Boolean(recall("key"));
  if (!recall("key")) return byId("games").replaceChildren();
  fill("listings", "/lobby/tables");
  fill("games", "/lobby/games");
}

addEventListener("pageshow", ({ persisted }) => persisted && enter());
addEventListener("hashchange", enter);
enter();
