
const MOST_TOLD = 500; // steps in the narration, so that one late in a long match is as quick as the first
const lastStep = data.steps.length - 1;
const table = mountTable(byId("table"));
const unpacked = new Map();
let current = 0;
let timer = null;
let retry = null;

/** A row is a list of texts, each with its classes. */
const spans = (row) => row.map(([classes, text]) => element("span", classes, text));
const drawRemark = ({ name, text }) => element("span", "remark", element("b", "", name), " ", text);

/** `[n]` stands for part n, wherever it occurs. */
function unpack(value) {
  if (!Array.isArray(value)) return value;
  const part = data.parts[value[0]];
  if (!unpacked.has(part)) {
    const entries = Object.entries(part).map(([key, inner]) => [key, unpack(inner)]);
    unpacked.set(part, Array.isArray(part) ? entries.map(([, inner]) => inner) : Object.fromEntries(entries));
  }
  return unpacked.get(part);
}

/** The step is kept in the address, so that a reload or a bookmark comes back to it. */
const stepInAddress = () => Number.parseInt(location.hash.slice(1), 10) || 0;
function remember() {
  clearTimeout(retry);
  try {
    if (stepInAddress() !== current) history.replaceState(null, "", `#${current}`);
  } catch {
    retry = setTimeout(remember, 1000); // Safari allows only so many changes in a row
  }
}

function toldAt(step) {
  const lines = data.steps[step].told.map((row) => element("p", "", ...spans(row)));
  const told = element("div", "", ...(lines.length ? lines : [byId("narration").dataset.start]));
  told.append(...data.remarks.filter((remark) => remark.step === step).map(drawRemark));
  return Object.assign(element("li", "", element("span", "quiet", String(step)), told), { step, onclick: () => seek(step) });
}

/** Only what has happened so far is told, so the page does not spoil what comes next. */
function narrate() {
  const list = byId("narration");
  const first = Math.max(0, current - MOST_TOLD);
  while (list.lastChild?.step > current) list.lastChild.remove();
  while (list.firstChild?.step < first) list.firstChild.remove();
  if (!list.firstChild) list.append(toldAt(current));
  while (list.firstChild.step > first) list.prepend(toldAt(list.firstChild.step - 1));
  while (list.lastChild.step < current) list.append(toldAt(list.lastChild.step + 1));
  list.scrollTop = list.lastChild.offsetTop;
  byId("announcement").textContent = list.lastChild.innerText;
}

function show(step) {
  current = Math.max(0, Math.min(lastStep, step));
  const { screen, path, here } = data.steps[current];
  table.show({ ...data.fixed, ...unpack(screen) });
  byId("position").value = current;
  byId("counter").textContent = `${current} / ${lastStep}`;
  for (const id of ["first", "previous"]) byId(id).setAttribute("aria-disabled", current === 0);
  for (const id of ["next", "last"]) byId(id).setAttribute("aria-disabled", current === lastStep);
  // A signpost, with a key like "from>to", is lit with the arrows that end at it.
  const heads = path.map((key) => stage.parts.get(key)?.dataset.between?.split("->")[1]).filter((key) => key?.includes(">"));
  for (const [key, part] of stage.parts) {
    part.classList.toggle("passed", path.includes(key) || heads.includes(key));
    part.classList.toggle("here", key === here);
  }
  stage.reveal([...path, here].map((key) => stage.parts.get(key)).filter(Boolean));
  narrate();
  remember();
  if (current === lastStep) play(false);
}

function play(isOn) {
  clearInterval(timer);
  timer = isOn ? setInterval(() => show(current + 1), 1200) : null;
  byId("autoplay").setAttribute("aria-pressed", isOn);
}

function seek(step) {
  play(false);
  show(step);
}

const targets = { first: () => 0, previous: () => current - 1, next: () => current + 1, last: () => lastStep };
const keys = { Home: "first", ArrowLeft: "previous", ArrowRight: "next", End: "last" };
for (const [id, target] of Object.entries(targets)) byId(id).onclick = () => seek(target());
byId("position").max = lastStep;
byId("position").oninput = (event) => seek(Number(event.target.value));
byId("autoplay").onclick = () => {
  if (current === lastStep) show(0);
  play(timer === null);
};
for (const remark of data.remarks) {
  const button = element("button", "", element("span", "quiet", String(remark.step)), drawRemark(remark));
  byId("remarks").append(element("li", "", Object.assign(button, { onclick: () => seek(remark.step) })));
}
addEventListener("hashchange", () => seek(stepInAddress()));
// Listening first, so that left and right step through the match even while the diagram has the focus.
addEventListener("keydown", (event) => {
  if (!keys[event.key] || document.querySelector("dialog[open]") || event.altKey || event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  event.stopImmediatePropagation();
  seek(targets[keys[event.key]]());
}, true);

stage.show(stage.frame.firstElementChild);
stage.open();
show(stepInAddress());
