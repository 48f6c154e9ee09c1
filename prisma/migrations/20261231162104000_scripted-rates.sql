-- No table changes. Saved settings gain `countScripted`, which 0.2.0 cannot read, and this makes it refuse the database.
SELECT 1;
