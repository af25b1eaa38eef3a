// Searching, sorting and opening ridings. Text only ever enters the page through textContent.
const FIRST_ROWS = 25, WIDTH = 720, BARS = 190, LANE = 15;
const byId = (id) => document.getElementById(id);
const data = JSON.parse(byId("data").textContent);
const filters = byId("filters"), body = byId("races").tBodies[0], dialog = byId("race");
const collator = new Intl.Collator(document.documentElement.lang, { numeric: true });

// Case, accents, ligatures and dashes do not count in a search.
const plain = (text) => text.toLowerCase().replaceAll("œ", "oe").replaceAll("æ", "ae")
  .normalize("NFKD").replace(/\p{M}/gu, "").replace(/[\p{P}\s]+/gu, " ");

const ridings = [...body.rows].map((row, place) => {
  const riding = data.ridings[place], [call, chance, seats] = riding.sort;
  const region = row.querySelector(".by-region")?.textContent ?? "";
  const party = data.parties[riding.runners[0][0]].name;
  const words = plain(`${riding.name} ${riding.id} ${region}`);
  return { row, words, name: riding.name, region, party, call, chance, seats };
});
let limit = FIRST_ROWS;

function showRows() {
  const { search, ...chosen } = Object.fromEntries(new FormData(filters));
  const wanted = plain(search).split(" ");
  const found = ridings.filter(({ row, words }) =>
    wanted.every((word) => words.includes(word)) &&
    Object.entries(chosen).every(([key, value]) => !value || row.dataset[key] === value));
  const shown = found.slice(0, limit), rows = document.createDocumentFragment();
  for (const { row } of shown) rows.append(row);
  body.replaceChildren(rows);
  const count = byId("count"), print = (n) => n.toLocaleString(document.documentElement.lang);
  count.textContent = found.length
    ? count.dataset.text.replace("$shown", print(shown.length)).replace("$found", print(found.length))
    : count.dataset.none;
  byId("more").hidden = shown.length === found.length;
}

function sortBy(button) {
  const header = button.parentElement, key = button.dataset.sort;
  const sign = header.getAttribute("aria-sort") === "ascending" ? -1 : 1;
  for (const other of header.parentElement.cells) other.removeAttribute("aria-sort");
  header.setAttribute("aria-sort", sign > 0 ? "ascending" : "descending");
  const compare = typeof ridings[0][key] === "string" ? collator.compare : (a, b) => a - b;
  ridings.sort((a, b) => sign * compare(a[key], b[key]) || a.chance - b.chance);
  showRows();
}

function draw(parent, tag, attributes, text = "") {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  element.textContent = text;
  return parent.appendChild(element);
}

// The same picture as charts/riding.py.
function drawCurves({ curves, end }) {
  const chart = byId("race-chart"), scale = WIDTH / (end + 1);
  const top = LANE * (Math.max(...curves.map((curve) => curve[4])) + 1) + 6, floor = top + BARS;
  const across = (share) => `${100 * (share + 0.5) / (end + 1)}%`;
  chart.replaceChildren();
  chart.setAttribute("height", floor + 20);
  const area = draw(chart, "svg", { viewBox: `0 0 ${WIDTH} ${floor + 20}`, preserveAspectRatio: "none" });
  for (const [share, text] of data.ticks[end]) {
    draw(area, "path", { d: `M${(share + 0.5) * scale},${top}V${floor}`, stroke: "var(--grid)" });
    const at = { x: across(share), y: floor + 17, "text-anchor": "middle" };
    draw(chart, "text", { ...at, "font-size": 12, fill: "var(--muted)" }, text);
  }
  for (const [party, first, bars, centre, lane] of curves) {
    const { code, colour, ink } = data.parties[party], y = top - 8 - LANE * lane;
    const steps = [...bars].map((bar) =>
      `V${floor - BARS * (bar.charCodeAt(0) - data.lowest) / data.levels}h${scale}`);
    const d = `M${first * scale},${floor}${steps.join("")}V${floor}`;
    draw(area, "path", { d, class: "curve", fill: colour, "fill-opacity": 0.35, stroke: ink, "stroke-width": 1.25 });
    draw(area, "path", { d: `M${(centre + 0.5) * scale},${y - 10}V${floor}`, stroke: ink, "stroke-dasharray": "3 2.5" });
    draw(chart, "text", { x: across(centre), dx: 4, y, "font-size": 12, "font-weight": 700, fill: ink }, code);
  }
  draw(area, "path", { d: `M0,${floor}H${WIDTH}`, stroke: "var(--muted)" });
}

function runnerRow([party, ...figures]) {
  const { name, code, colour } = data.parties[party], row = document.createElement("tr");
  const header = row.appendChild(document.createElement("th")), swatch = document.createElement("i");
  header.scope = "row";
  swatch.className = "swatch";
  swatch.style.background = colour;
  header.append(swatch, name === code ? name : `${name} (${code})`);
  for (const figure of figures) row.insertCell().textContent = figure || "–";
  return row;
}

const address = (riding) => `#riding-${encodeURIComponent(riding.id)}`;

function open(riding) {
  for (const key of ["name", "facts", "call"]) byId(`race-${key}`).textContent = riding[key];
  byId("race-runners").replaceChildren(...riding.runners.map(runnerRow));
  if (riding.curves.length) drawCurves(riding);
  if (!dialog.open) dialog.showModal();
  history.replaceState(null, "", new URL(address(riding), location.href));
}

function openFromAddress() {
  const riding = data.ridings.find((each) => address(each) === location.hash);
  if (riding) open(riding);
}

for (const tile of document.querySelectorAll("use[data-riding]")) {
  const { name, call } = data.ridings[tile.dataset.riding];
  draw(tile, "title", {}, `${name}\n${call}`);
}
document.addEventListener("click", ({ target }) => {
  const place = target.closest("[data-riding]")?.dataset.riding;
  if (place) open(data.ridings[place]);
  else if (target.dataset.sort) sortBy(target);
  else if (target === dialog) dialog.close();
});
dialog.addEventListener("close", () => history.replaceState(null, "", location.href.split("#")[0]));
filters.addEventListener("input", showRows);
filters.addEventListener("submit", (event) => event.preventDefault());
byId("more").addEventListener("click", () => { limit = Infinity; showRows(); });
addEventListener("hashchange", openFromAddress);
filters.hidden = ridings.length < 2;
sortBy(document.querySelector('[data-sort="chance"]'));
openFromAddress();
