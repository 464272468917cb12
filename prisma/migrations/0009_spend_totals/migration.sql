CREATE TABLE spend_totals (
  at timestamptz(3) NOT NULL,
  model text NOT NULL,
  requests integer NOT NULL,
  input bigint NOT NULL,
  output bigint NOT NULL,
  cache_read bigint NOT NULL,
  cache_write_5m bigint NOT NULL,
  cache_write_1h bigint NOT NULL,
  unpriced_tokens bigint NOT NULL,
  input_nanos bigint NOT NULL,
  output_nanos bigint NOT NULL,
  cache_read_nanos bigint NOT NULL,
  cache_write_nanos bigint NOT NULL,
  cost_nanos bigint NOT NULL,
  avoidable_nanos bigint NOT NULL,
  PRIMARY KEY (at, model)
);

CREATE TABLE stale_totals (
  at timestamptz(3) NOT NULL,
  id text COLLATE "C" NOT NULL,
  PRIMARY KEY (at, id)
);
INSERT INTO stale_totals SELECT DISTINCT at, '' FROM usage_buckets;
