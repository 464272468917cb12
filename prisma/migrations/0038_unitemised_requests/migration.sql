CREATE INDEX requests_unitemised_idx ON requests (at) WHERE thread = 'unitemised';
