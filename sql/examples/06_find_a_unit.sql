-- Which units are called Fuchu, and what are their codes?
SELECT region, kind, chain, native_name, retired
FROM api.find_units('Fuchu', 'JP');
