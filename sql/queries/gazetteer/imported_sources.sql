SELECT 'import-' || number AS id, title, vintage, licence, attribution, tolerance_m
FROM geocordon.imported_layer
WHERE country = :country
