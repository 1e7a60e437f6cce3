-- In which units was this sample taken?
SELECT level, region, name
FROM api.units_at(lat => 37.05, lon => 140.88);
