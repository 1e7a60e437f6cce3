// Turns GeoJSON into what Leaflet draws, and works out what to bring into view.

// Returns a geometry's polygons, each moved by whole turns to lie near the longitude `middle`,
// so that a country on the antimeridian is drawn in one piece.
export function polygonsOf(geometry, middle) {
  if (!geometry) return [];
  if (geometry.geometries) return geometry.geometries.flatMap((part) => polygonsOf(part, middle));
  const polygons = { Polygon: [geometry.coordinates], MultiPolygon: geometry.coordinates }[geometry.type] ?? [];
  return polygons
    .filter((rings) => rings.length)
    .map((rings) => {
      const mean = rings[0].reduce((sum, [lon]) => sum + lon, 0) / rings[0].length;
      const shift = near(mean, middle) - mean;
      return rings.map((ring) => ring.map(([lon, lat]) => L.latLng(lat, lon + shift)));
    });
}

export function near(lon, middle) {
  return lon + 360 * Math.round((middle - lon) / 360);
}

// Returns the bounds of the polygons but for the small islands, and the centre of the largest.
export function mainland(polygons) {
  const size = ({ bounds }) => (bounds.getEast() - bounds.getWest()) * (bounds.getNorth() - bounds.getSouth());
  const rings = polygons.map(([ring]) => ({ ring, bounds: L.latLngBounds(ring) }));
  const largest = rings.reduce((best, next) => (size(next) > size(best) ? next : best));
  const bounds = enclosing(rings.filter((each) => size(each) >= size(largest) / 25));
  return { bounds, centre: L.PolyUtil.polygonCenter(largest.ring, L.CRS.EPSG3857) };
}

// Returns the bounds of these mainlands without the remote ones, which would shrink the rest to a speck.
export function heartland(mainlands) {
  const quantile = (values, share) => values.toSorted((a, b) => a - b)[Math.floor(values.length * share)];
  const [lat, lng] = ["lat", "lng"].map((axis) => quantile(mainlands.map(({ centre }) => centre[axis]), 0.5));
  const distances = mainlands.map(({ centre }) => Math.hypot(centre.lat - lat, centre.lng - lng));
  const reach = 2.1 * quantile(distances, 0.8);
  return enclosing(mainlands.filter((_, at) => distances[at] <= reach));
}

export function enclosing(lands) {
  return lands.reduce((whole, { bounds }) => whole.extend(bounds), L.latLngBounds([]));
}
