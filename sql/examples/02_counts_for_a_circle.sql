-- How many sites are inside, undetermined and outside, 80 km around Fukushima Daiichi?
SELECT verdict, count(*) AS sites
FROM api.screen(api.circle(37.4214, 141.0325, 80), include_outside => true)
GROUP BY verdict
ORDER BY verdict;
