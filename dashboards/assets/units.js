// The administrative units: shaded by their number of sites, named where a name fits, and clickable.
import { element, marker, tip } from "./dom.js";
import { heartland, mainland, polygonsOf } from "./geometry.js";
import { _ } from "./words.js";

const SHADES = ["#dbeafa", "#bdd9f4", "#9ac3ea", "#74aadd", "#4f8fcc"];
const NO_SITES = "#ffffff";

export class Units {
  constructor(map, onClick) {
    this.map = map;
    this.onClick = onClick;
    this.shapes = L.layerGroup().addTo(map);
    this.names = L.layerGroup().addTo(map);
    this.units = [];
    map.on("moveend", () => map.hasLayer(this.shapes) && this.name());
  }

  // `layers` run from the world down; the unit that each next layer divides is left out.
  // They wait for `draw`, so that a move of the map in between does not draw them twice.
  replace(layers, features, middle) {
    this.shapes.remove().clearLayers();
    this.units = layers.flatMap((layer, depth) =>
      features[depth]
        .filter(({ properties }) => properties.key !== layers[depth + 1]?.key)
        // A borrowed polygon goes under the unit that lends it.
        .toSorted((a, b) => b.properties.borrowed - a.properties.borrowed)
        .map((feature) => ({ ...feature.properties, polygons: polygonsOf(feature.geometry, middle) }))
        .filter(({ polygons }) => polygons.length)
        .map((unit) => this.add({ ...unit, ...mainland(unit.polygons), current: depth === layers.length - 1 })),
    );
  }

  add(unit) {
    unit.shape = L.polygon(unit.polygons, { className: unit.current ? "unit" : "unit around", smoothFactor: 0.4 });
    unit.shape.bindTooltip(() => this.describe(unit), { sticky: true, offset: [12, 0] });
    unit.shape.on("click", () => this.onClick(unit)).addTo(this.shapes);
    return unit;
  }

  describe(unit) {
    const sites = this.sites && (this.sites[unit.key] ?? 0);
    return tip(
      [...new Set([unit.name, unit.native_name])].filter(Boolean).join("  "),
      this.sites && (sites === 1 ? _("1 site") : _("{count} sites", { count: sites.toLocaleString("en") })),
      unit.borrowed && _("Approximate boundary"),
      unit.label !== unit.name && _("One outline for {names}", { names: unit.label }),
    );
  }

  // Draws the units shaded, and returns the legend's entries.
  draw(sites) {
    this.sites = sites;
    this.shapes.addTo(this.map);
    this.name();
    const current = this.units.filter((unit) => unit.current);
    const steps = sites ? stepsUpTo(Math.max(0, ...current.map(({ key }) => sites[key] ?? 0))) : [];
    const colour = (step) => SHADES[Math.round((step * (SHADES.length - 1)) / Math.max(steps.length - 1, 2))];
    for (const unit of this.units) {
      const step = unit.current ? steps.findLastIndex((least) => sites[unit.key] >= least) : -1;
      unit.shape.setStyle({ fillColor: step < 0 ? NO_SITES : colour(step) });
      unit.shape.getElement().setAttribute("aria-label", unit.name);
    }
    return steps.map((least, step) => {
      const swatch = element("i", {});
      swatch.style.background = colour(step);
      return element("span", {}, swatch, `${least.toLocaleString("en")}+`);
    });
  }

  // `marks` gives, by key, the part that a unit plays in the zone.
  mark(marks) {
    for (const { key, shape } of this.units) shape.getElement().dataset.mark = marks[key] ?? "";
  }

  name() {
    this.names.clearLayers();
    const [view, taken] = [this.map.getBounds(), []];
    const rank = (unit) => (unit.current ? 1 + (this.sites?.[unit.key] ?? 0) : 0);
    for (const unit of this.units.toSorted((a, b) => rank(b) - rank(a))) {
      // The middle of a borrowed polygon may be its lender's land.
      if (!view.contains(unit.centre) || (unit.borrowed && unit.label === unit.name)) continue;
      const [west, east, at] = [unit.bounds.getNorthWest(), unit.bounds.getSouthEast(), unit.centre].map((point) =>
        this.map.latLngToContainerPoint(point),
      );
      const letters = unit.label.replace(/[\u2e80-\ud7af]/g, "xx").length; // East Asian ones are twice as wide
      const half = L.point(3.1 * letters + 2, 8);
      const box = L.bounds(at.subtract(half), at.add(half));
      if (east.x - west.x < 1.6 * half.x || taken.some((other) => other.intersects(box))) continue;
      taken.push(box);
      marker(unit.centre, unit.current ? "name" : "name around", unit.label).addTo(this.names);
    }
  }

  bounds() {
    return heartland(this.units.filter((unit) => unit.current));
  }
}

// Returns up to five round numbers, from 1, about evenly spaced on a logarithmic scale.
function stepsUpTo(most) {
  const round = (value) => Number(Math.round(value).toPrecision(1));
  return most ? [...new Set(SHADES.map((_, step) => round(most ** (step / SHADES.length))))] : [];
}
