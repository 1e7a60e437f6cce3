-- Which firms are in Fukushima or Miyagi, leaving out Aizuwakamatsu?
SELECT id, name, level1, level2, verdict
FROM api.screen(api.without(api.any_of(api.region('JP-07'), api.region('JP-04')), api.region('JP:07202')))
ORDER BY id;
