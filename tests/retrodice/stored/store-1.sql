PRAGMA user_version = 1;
CREATE TABLE scores (game, id, name, points, coached, time, PRIMARY KEY (game, id));
CREATE TABLE saved_games (game, id PRIMARY KEY, state, record, time);
CREATE TABLE seen (question PRIMARY KEY, time);
INSERT INTO scores VALUES ('dicey', 's', 'Zoë', 301, 1, 1798185600.0);
INSERT INTO saved_games VALUES ('dicey', 'g', 'playing', '{"id": "g"}', 1798185601.0);
INSERT INTO seen VALUES ('00112233aabbccdd', 1798185602.0);
