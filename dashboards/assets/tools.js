// What a click on the map does. Each tool reports an event; the page decides what it means.
import { button, element } from "./dom.js";
import { _ } from "./words.js";

const tools = () => ({
  select: [_("Select regions"), _("Click a region to put it in the zone, and again to take it out.")],
  open: [_("Look inside"), _("Click a region to see the smaller ones in it.")],
  circle: [_("Circle"), _("Click the centre of the circle, then set its radius beside the map.")],
  draw: [_("Draw an area"), _("Click each corner of the area, then Finish.")],
  pin: [_("Pin"), _("If you know exactly where the site is, zoom in and click there to set a pin.")],
});
const CLOSING_PIXELS = 9;

export class Tools {
  constructor(map, send) {
    Object.assign(this, { map, send, corners: [], names: [] });
    this.bar = element("div", { className: "tools", role: "toolbar", ariaLabel: _("Map tools") });
    this.advice = element("div", { className: "advice" });
    this.outline = L.polygon([], { className: "drawing", interactive: false, pane: "areas" }).addTo(map);
    this.handles = L.layerGroup().addTo(map);
    map.on("click", (event) => this.clickPoint(event));
    map.on("mousemove", ({ latlng }) => this.corners.length && this.outline.setLatLngs([...this.corners, latlng]));
    map.on("keydown", ({ originalEvent }) => originalEvent.key === "Escape" && this.choose(this.names[0]));
  }

  offer(names, atWorld, language) {
    if (String(names) === String(this.names) && atWorld === this.atWorld && language === this.language) return;
    Object.assign(this, { names, atWorld, language });
    this.choose(names.includes(this.tool) ? this.tool : names[0]);
  }

  choose(tool) {
    this.tool = tool;
    this.map.getContainer().dataset.tool = tool ?? "";
    const choice = (name) =>
      Object.assign(button(tools()[name][0], () => this.choose(name)), { ariaPressed: name === tool });
    this.bar.replaceChildren(...(this.names.length > 1 ? this.names.map(choice) : []));
    this.setCorners([]);
  }

  setCorners(corners) {
    this.corners = corners;
    this.outline.setLatLngs(corners);
    this.handles.clearLayers();
    const style = { radius: 4, className: "corner", interactive: false, pane: "areas" };
    for (const corner of corners) L.circleMarker(corner, style).addTo(this.handles);
    const advice = this.atWorld && this.tool === "select" ? _("Click a country to open it.") : tools()[this.tool]?.[1];
    this.advice.replaceChildren(...(advice ? [advice] : []));
    if (!corners.length) return;
    const finish = Object.assign(button(_("Finish"), () => this.finish(), "primary"), { disabled: corners.length < 3 });
    this.advice.append(button(_("Undo"), () => this.setCorners(corners.slice(0, -1))), finish);
  }

  clickUnit(unit) {
    const opens = this.tool === "open" || (this.tool === "select" && unit.level === 0);
    if (opens && unit.has_children) {
      this.send({ type: "open", region: unit.region });
      this.choose(this.names[0]);
    } else if (this.tool === "select") {
      unit.shape.getElement().dataset.mark = "waiting";
      this.send({ type: "toggle", region: unit.region });
    } else if (opens) {
      this.advice.replaceChildren(_("{name} has no smaller regions on this map.", { name: unit.name }));
    }
  }

  clickPoint({ latlng, containerPoint }) {
    const { lat, lng } = latlng.wrap();
    if (this.tool === "circle" || this.tool === "pin") {
      const beside = this.map.containerPointToLatLng(containerPoint.add([1, 0]));
      const km_a_pixel = this.map.containerPointToLatLng(containerPoint).distanceTo(beside) / 1000;
      this.send({ type: this.tool, lat: rounded(lat), lon: rounded(lng), km_a_pixel });
      this.choose(this.names[0]);
    } else if (this.tool === "draw") {
      const hits = (corner) => this.map.latLngToContainerPoint(corner).distanceTo(containerPoint) < CLOSING_PIXELS;
      const closes = this.corners.length >= 3 && (hits(this.corners[0]) || hits(this.corners.at(-1)));
      closes ? this.finish() : this.setCorners([...this.corners, latlng]);
    }
  }

  finish() {
    const shift = this.corners[0].wrap().lng - this.corners[0].lng;
    const ring = [...this.corners, this.corners[0]].map(({ lat, lng }) => [rounded(lng + shift), rounded(lat)]);
    this.send({ type: "polygon", geometry: { type: "Polygon", coordinates: [ring] } });
    this.choose(this.names[0]);
  }
}

function rounded(degrees) {
  return Number(degrees.toFixed(4));
}
