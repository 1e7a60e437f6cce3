-- The countries that may border the units. Outlines are coarse, hence half a degree around the units' boxes.
SELECT DISTINCT country.code
FROM geocordon.unit
JOIN geocordon.unit AS lender ON lender.key = unit.boundary_key,
    ST_Dump(lender.boundary) AS part
JOIN geocordon.country ON ST_Intersects(country.outline, ST_Expand(ST_Envelope(part.geom), 0.5))
WHERE unit.key = ANY (:keys)
