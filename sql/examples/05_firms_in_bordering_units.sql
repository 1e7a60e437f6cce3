-- Which firms are in the prefectures that border Fukushima?
SELECT id, name, level1, verdict
FROM api.screen(ARRAY(SELECT region FROM api.neighbours('JP-07')))
ORDER BY level1, id;
