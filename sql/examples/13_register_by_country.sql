-- How much of each country's register is placed, and how closely?
SELECT country_code, count(*) AS sites,
    round(100.0 * count(*) FILTER (WHERE status IN ('verified', 'corrected', 'reviewed')) / count(*)) AS percent_placed,
    percentile_disc(0.5) WITHIN GROUP (ORDER BY radius_km) AS median_radius_km
FROM api.manufacturers
WHERE NOT is_sample
GROUP BY country_code
ORDER BY sites DESC, country_code;
