// The map component. dashboards/map/component.py describes its data and its events.
import "./leaflet/leaflet.js";
import { button, element, marker, tip } from "./dom.js";
import { enclosing, mainland, near, polygonsOf } from "./geometry.js";
import { grades, Listed } from "./listed.js";
import { Tools } from "./tools.js";
import { Units } from "./units.js";
import { _, learn } from "./words.js";

const WORLD = [[-48, -150], [70, 172]];
const views = new WeakMap();
const fetched = new Map();

export default function render({ parentElement, data, setStateValue }) {
  learn(data.words);
  if (!views.has(parentElement)) views.set(parentElement, new View(parentElement, data));
  const view = views.get(parentElement);
  view.report = (events) => setStateValue("events", events);
  view.update(data);
  return () => {
    views.delete(parentElement);
    view.close();
  };
}

// The maps of a page share one request for a layer. One that fails is made again at the next update.
function featuresOf(id) {
  if (!fetched.has(id)) {
    fetched.set(id, fetch(`/layers/${id}`).then((response) => response.json()));
    fetched.get(id).catch(() => fetched.delete(id));
  }
  return fetched.get(id);
}

class View {
  constructor(parent, { size, base_map }) {
    const canvas = element("div", { className: base_map ? "canvas tiled" : "canvas" });
    this.root = element("div", { className: `map ${size}` }, canvas);
    parent.append(this.root);
    this.map = L.map(canvas, {
      zoomControl: false,
      attributionControl: false,
      zoomSnap: 0,
      wheelPxPerZoomLevel: 40,
      minZoom: 1,
      maxZoom: 17,
      doubleClickZoom: false,
      scrollWheelZoom: false,
      zoomAnimation: false,
      trackResize: false, // its own watch on the window fires late, even after the map has closed
    }).setView([20, 10], 1);
    // The wheel scrolls the page until the map is clicked.
    this.map.on("mouseout", () => this.map.scrollWheelZoom.disable());
    this.map.on("mousedown", () => this.map.scrollWheelZoom.enable());
    this.map.createPane("areas").style.zIndex = 450;
    if (base_map) L.tileLayer(base_map.tiles).addTo(this.map);
    L.control.zoom({ position: "topright", zoomInTitle: _("Zoom in"), zoomOutTitle: _("Zoom out") }).addTo(this.map);
    L.control.scale({ position: "bottomright", imperial: false }).addTo(this.map);

    Object.assign(this, { unread: [], sent: 0, drawn: {} });
    this.tools = new Tools(this.map, (event) => this.send(event));
    this.units = new Units(this.map, (unit) => this.tools.clickUnit(unit));
    this.listed = new Listed(this.map);
    [this.zones, this.areas] = [L.featureGroup().addTo(this.map), L.featureGroup().addTo(this.map)];
    this.trail = element("nav", { className: "trail", ariaLabel: _("Where you are on the map") });
    this.legend = element("div", { className: "legend" });
    this.credits = element("div", { className: "credits" });
    this.root.prepend(element("div", { className: "top" }, this.tools.bar, this.trail));
    this.root.append(this.tools.advice, this.legend, this.credits);
    this.resizing = new ResizeObserver(() => this.resize());
    this.resizing.observe(canvas);
  }

  // Events are sent again until the page has read them, so that quick clicks are never lost.
  send(event) {
    this.sent = Math.max(this.sent, this.data.read) + 1;
    this.unread.push({ ...event, number: this.sent, session: this.data.session });
    this.root.ariaBusy = true;
    this.report([...this.unread]);
  }

  async update(data) {
    this.data = data;
    // Layers are refused once the session has ended.
    const features = await Promise.all(data.layers.map(({ id }) => featuresOf(id))).catch(console.warn);
    if (!features || this.data !== data) return;
    this.unread = this.unread.filter(({ number, session }) => session === data.session && number > data.read);
    this.tools.offer(data.tools, data.layers.length === 1, data.language);
    this.drawTrail();
    this.credits.textContent = this.credits.title = data.credits;
    const units = [data.layers.map(({ id }) => id), data.middle];
    this.ifChanged("units", units, () => this.units.replace(data.layers, features, data.middle));
    this.ifChanged("zones", [data.zones, data.centres, data.middle], () => this.drawZones());
    this.ifChanged("areas", [data.areas, data.middle], () => this.drawAreas());
    this.ifChanged("listed", [data.listed, data.middle], () => this.listed.replace(data.listed, data.middle));
    this.ifChanged("view", data.view, () => this.fit());
    this.ifChanged("shades", [units, data.sites], () => (this.shades = this.units.draw(data.sites)));
    if (!this.unread.length) this.units.mark(data.marks);
    this.drawLegend(this.shades);
    this.root.ariaBusy = this.unread.length > 0;
  }

  ifChanged(part, value, draw) {
    const text = JSON.stringify(value);
    if (this.drawn[part] !== text) draw();
    this.drawn[part] = text;
  }

  drawZones() {
    this.zones.clearLayers();
    for (const { geometry, kind } of this.data.zones) {
      const style = { className: `zone ${kind}`, interactive: false, pane: "areas", smoothFactor: 0.4 };
      const polygons = polygonsOf(geometry, this.data.middle);
      const shape = L.polygon(polygons, style).addTo(this.zones);
      // Every part of a zone is brought into view, however small.
      if (kind !== "other" && kind !== "unknown" && polygons.length) shape.mainland = { bounds: shape.getBounds() };
    }
    for (const [lat, lon] of this.data.centres) marker([lat, near(lon, this.data.middle)], "centre").addTo(this.zones);
  }

  // A site is drawn as the areas where it may be. Only a reviewer's pin is a point.
  drawAreas() {
    this.areas.clearLayers();
    const numbered = this.data.areas.some(({ rank }) => rank > 1);
    const numbers = new Map();
    for (const { geometry, kind, rank, title, remark } of this.data.areas) {
      const polygons = polygonsOf(geometry, this.data.middle);
      if (!polygons.length) continue;
      const shape = L.polygon(polygons, { className: `area ${kind}`, pane: "areas", smoothFactor: 0.4 });
      shape.bindTooltip(tip(title, remark), { sticky: true, offset: [12, 0] }).addTo(this.areas);
      shape.mainland = mainland(polygons);
      if (kind === "pin") marker(shape.mainland.centre, "pin").addTo(this.areas);
      else if (numbered) numbers.set(rank, shape.mainland.centre);
    }
    for (const [rank, point] of numbers) marker(point, "rank", String(rank)).addTo(this.areas);
  }

  drawLegend(shades) {
    const entry = (kind, words) => element("span", {}, element("i", { className: kind }), words);
    const has = (parts, kind) => parts.some((part) => part.kind === kind);
    const { zones, areas, listed } = this.data;
    const entries = [
      ...[...new Map(zones.toReversed().map(({ kind, label }) => [label, kind]))].map(([label, kind]) => entry(kind, label)),
      ...Object.entries(grades()).map(([grade, label]) => listed.some(({ sites }) => sites[grade]) && entry(grade, label)),
      has(areas, "unit") && entry("unit", _("Where the site may be")),
      has(areas, "spot") && entry("spot", _("Likeliest part")),
      shades.length && element("b", {}, _("Sites")),
    ];
    this.legend.replaceChildren(...entries.filter(Boolean), ...shades);
  }

  drawTrail() {
    const { tools, layers, marks } = this.data;
    const last = layers.at(-1);
    this.ifChanged("trail", [tools, last.id, marks[last.key]], () => {
      const steps = layers.map(({ name, region }) => button(name, () => this.send({ type: "open", region })));
      this.trail.replaceChildren(...(tools.includes("open") ? steps : []));
      if (!tools.includes("select") || !last.region || marks[last.key]) return;
      const whole = () => this.send({ type: "add", region: last.region });
      this.trail.append(button(_("Select all of {name}", { name: last.name }), whole, "whole"));
    });
  }

  fit() {
    const { view, layers } = this.data;
    const shapes = { areas: this.areas, zone: this.zones }[view.on]?.getLayers() ?? [];
    const shown = enclosing(shapes.flatMap((shape) => shape.mainland ?? []));
    const around = layers.length > 1 ? this.units.bounds() : L.latLngBounds(WORLD);
    const bounds = shown.isValid() ? shown.pad(0.15) : around;
    this.map.invalidateSize({ animate: false });
    this.fitted = this.map.getSize().x > 0;
    if (this.fitted && bounds.isValid()) this.map.fitBounds(bounds, { animate: false, padding: [12, 12], maxZoom: 13 });
  }

  resize() {
    this.map.invalidateSize({ animate: false });
    if (this.fitted === false) this.fit();
  }

  close() {
    this.data = null;
    this.resizing.disconnect();
    this.map.remove();
    this.root.remove();
  }
}
