// The listed sites of each unit, as counts by tier. A count marks no plant, and the unlocated have none.
import { element, marker } from "./dom.js";
import { near } from "./geometry.js";
import { _ } from "./words.js";

export const grades = () => ({ inside: _("Inside"), likely: _("Likely"), possible: _("Possible") });

export class Listed {
  constructor(map) {
    this.map = map;
    this.marks = L.layerGroup().addTo(map);
    this.replace([], 0);
    map.on("moveend", () => this.draw());
  }

  replace(tallies, middle) {
    this.tallies = tallies.map(({ lat, lon, sites }) => ({ point: [lat, near(lon, middle)], sites }));
    this.draw();
  }

  // Counts that would run into each other are added up, so that none is hidden.
  draw() {
    this.marks.clearLayers();
    const groups = [];
    for (const { point, sites } of this.tallies) {
      const at = this.map.latLngToContainerPoint(point);
      let group = groups.find((other) => Math.abs(other.at.x - at.x) < 56 && Math.abs(other.at.y - at.y) < 22);
      if (!group) groups.push((group = { at, point, sites: {} }));
      for (const grade in grades()) group.sites[grade] = (group.sites[grade] ?? 0) + (sites[grade] ?? 0);
    }
    for (const { point, sites } of groups) {
      const counts = Object.entries(sites).filter(([, count]) => count);
      const parts = counts.map(([grade, count]) => element("b", { className: grade }, count.toLocaleString("en")));
      marker(point, "listed", element("span", {}, ...parts)).setZIndexOffset(1000).addTo(this.marks);
    }
  }
}
