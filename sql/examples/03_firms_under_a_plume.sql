-- Which firms may be under a plume that was modelled in UTM zone 54N? Any geometry, in any SRID, is a zone.
SELECT id, name, verdict, share, distance_km
FROM api.screen('SRID=32654;POLYGON((503000 4141500, 455000 4190000, 440000 4150000, 490000 4130000, 503000 4141500))'::geometry)
ORDER BY share DESC, id;
