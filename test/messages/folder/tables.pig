users = LOAD 'users' AS (name:chararray, age:int, city:chararray);
orders = LOAD 'orders' AS (name:chararray, price:double, day:chararray);
