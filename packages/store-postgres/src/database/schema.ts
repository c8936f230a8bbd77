/** A session's status: what its commits last said or, if none has, what its log folded to when it was this long. */
export const LISTED_STATUS = 'coalesce(status, CASE WHEN folded_until = next_seq THEN folded_status END)';

/** True of a session whose log must be folded to learn its status. */
export const STATUS_IS_UNKNOWN = 'status IS NULL AND last_seq IS NOT NULL AND folded_until IS DISTINCT FROM next_seq';

function tables(schema: string): string {
  return `
    CREATE TABLE ${schema}.leases (
      holder uuid PRIMARY KEY,
      description text NOT NULL,
      renewed_at timestamptz NOT NULL,
      duration interval NOT NULL
    );

    -- A row with no session_id is a draft that is still being filled or, with kept_for, a log that a repair replaced.
    CREATE TABLE ${schema}.sessions (
      log_id uuid PRIMARY KEY,
      session_id text COLLATE "C" UNIQUE,
      kept_for text COLLATE "C",
      header text NOT NULL,
      checksum bytea NOT NULL,

      epoch bigint NOT NULL DEFAULT 1,
      holder uuid,
      claim uuid,
      hand_off text,

      next_seq bigint NOT NULL DEFAULT 1,
      last_seq bigint,
      last_commit_id text,

      updated_at double precision NOT NULL,
      wake_at double precision,
      name text,
      preview text,
      cwd text,

      parent_id text COLLATE "C",
      owner_digest bytea NOT NULL,
      cwd_digest bytea,
      metadata_digests bytea[] NOT NULL,
      metadata_key_digests bytea[] NOT NULL,
      name_search text,
      preview_search text
    );

    CREATE INDEX sessions_by_time ON ${schema}.sessions (updated_at DESC, session_id);
    CREATE INDEX sessions_by_owner ON ${schema}.sessions (owner_digest, updated_at DESC, session_id);
    CREATE INDEX sessions_by_cwd ON ${schema}.sessions (cwd_digest, updated_at DESC) WHERE cwd_digest IS NOT NULL;
    CREATE INDEX sessions_by_parent ON ${schema}.sessions (parent_id, updated_at DESC) WHERE parent_id IS NOT NULL;
    CREATE INDEX sessions_by_wake ON ${schema}.sessions (wake_at) WHERE wake_at IS NOT NULL;
    CREATE INDEX sessions_by_metadata ON ${schema}.sessions USING gin (metadata_digests) WITH (fastupdate = off);
    CREATE INDEX sessions_kept ON ${schema}.sessions (kept_for) WHERE kept_for IS NOT NULL;

    CREATE TABLE ${schema}.commits (
      log_id uuid REFERENCES ${schema}.sessions ON DELETE CASCADE,
      seq bigint,
      next_seq bigint NOT NULL,
      body text NOT NULL,
      checksum bytea NOT NULL,
      PRIMARY KEY (log_id, seq)
    );

    CREATE TABLE ${schema}.commit_keys (
      log_id uuid REFERENCES ${schema}.sessions ON DELETE CASCADE,
      key_digest bytea,
      seq bigint NOT NULL,
      PRIMARY KEY (log_id, key_digest)
    );

    CREATE TABLE ${schema}.snapshots (
      log_id uuid PRIMARY KEY REFERENCES ${schema}.sessions ON DELETE CASCADE,
      body text NOT NULL,
      checksum bytea NOT NULL
    );

    CREATE TABLE ${schema}.blobs (hash text COLLATE "C" PRIMARY KEY, bytes bytea NOT NULL);

    CREATE TABLE ${schema}.blob_references (
      log_id uuid REFERENCES ${schema}.sessions ON DELETE CASCADE,
      hash text COLLATE "C" REFERENCES ${schema}.blobs,
      PRIMARY KEY (log_id, hash)
    );
    CREATE INDEX blob_references_by_hash ON ${schema}.blob_references (hash);`;
}

/** Every change that matters writes to `sessions`. A setting stronger than `off` is left as it is. */
function durableCommits(schema: string): string {
  return `
    CREATE FUNCTION ${schema}.commit_durably() RETURNS trigger LANGUAGE plpgsql AS $$
    BEGIN
      IF current_setting('synchronous_commit') = 'off' THEN
        PERFORM set_config('synchronous_commit', 'on', true);
      END IF;
      RETURN NULL;
    END $$;

    CREATE TRIGGER commit_durably BEFORE INSERT OR UPDATE OR DELETE ON ${schema}.sessions
      FOR EACH STATEMENT EXECUTE FUNCTION ${schema}.commit_durably();`;
}

/** Nobody can renew a lease while the server is down, so each counts from the server's start if that is later. */
function claimLog(schema: string): string {
  return `
    CREATE FUNCTION ${schema}.claim_log(
      _log_id uuid, _holder uuid, _claim uuid, _even_if_handed_off boolean,
      OUT status text, OUT new_epoch bigint, OUT held_by text
    ) LANGUAGE plpgsql AS $$
    DECLARE
      session ${schema}.sessions;
    BEGIN
      SELECT * INTO session FROM ${schema}.sessions WHERE log_id = _log_id AND session_id IS NOT NULL FOR UPDATE;
      IF NOT FOUND THEN status := 'missing'; RETURN; END IF;
      IF session.claim = _claim THEN status := 'claimed'; new_epoch := session.epoch; RETURN; END IF;
      IF session.hand_off IS NOT NULL AND NOT _even_if_handed_off THEN status := 'handed_off'; RETURN; END IF;

      SELECT description INTO held_by FROM ${schema}.leases
      WHERE holder = session.holder
        AND (holder = _holder OR greatest(renewed_at, pg_postmaster_start_time()) + duration > clock_timestamp());
      IF FOUND THEN status := 'held'; RETURN; END IF;

      UPDATE ${schema}.sessions SET epoch = epoch + 1, holder = _holder, claim = _claim
      WHERE log_id = _log_id RETURNING epoch INTO new_epoch;
      status := 'claimed';
    END $$;`;
}

/**
 * The upsert of a blob locks its row, even when it changes nothing. That is what keeps `erase_log` off it.
 * Each of `textColumns` is one more parameter, which sets the column of that name unless it is null. Each of `vectorColumns`
 * is another, with a value for each commit.
 */
function appendCommits(schema: string, textColumns: string[] = [], vectorColumns: string[] = []): string {
  const parameters = [
    ...textColumns.map((name) => `, _${name} text`),
    ...vectorColumns.map((name) => `, _${name} tsvector[]`),
  ].join('');
  const vectors = vectorColumns.map((name) => `, _${name}`).join('');
  const assignments = textColumns.map((name) => `, ${name} = coalesce(_${name}, ${name})`).join('');

  return `
    CREATE FUNCTION ${schema}.append_commits(
      _log_id uuid, _epoch bigint,
      _seqs bigint[], _next_seqs bigint[], _bodies text[], _checksums bytea[], _last_commit_id text,
      _key_digests bytea[], _key_seqs bigint[],
      _blob_hashes text[], _blob_bytes bytea[],
      _updated_at double precision, _sets_wake boolean, _wake_at double precision,
      _name text, _name_search text, _preview text, _preview_search text, _cwd text, _cwd_digest bytea${parameters}
    ) RETURNS text LANGUAGE plpgsql AS $$
    DECLARE
      last integer := cardinality(_seqs);
      session record;
    BEGIN
      SELECT next_seq, last_seq, last_commit_id INTO session FROM ${schema}.sessions
      WHERE log_id = _log_id AND epoch = _epoch AND claim IS NOT NULL FOR UPDATE;
      IF NOT FOUND THEN RETURN 'fenced'; END IF;
      IF session.last_seq = _seqs[last] AND session.last_commit_id = _last_commit_id THEN RETURN 'stored'; END IF;
      IF session.next_seq <> _seqs[1] THEN RETURN 'out_of_step'; END IF;

      IF cardinality(_blob_hashes) > 0 THEN
        IF EXISTS (
          SELECT FROM unnest(_blob_hashes, _blob_bytes) AS sent (hash, bytes) WHERE sent.bytes IS NULL
          AND NOT EXISTS (SELECT FROM ${schema}.blob_references WHERE log_id = _log_id AND hash = sent.hash)
        ) THEN RETURN 'blob_missing'; END IF;

        INSERT INTO ${schema}.blobs AS stored
        SELECT * FROM unnest(_blob_hashes, _blob_bytes) AS sent (hash, bytes) WHERE bytes IS NOT NULL ORDER BY hash
        ON CONFLICT (hash) DO UPDATE SET bytes = excluded.bytes WHERE stored.bytes <> excluded.bytes;

        INSERT INTO ${schema}.blob_references SELECT _log_id, unnest(_blob_hashes) ON CONFLICT DO NOTHING;
      END IF;

      INSERT INTO ${schema}.commits SELECT _log_id, * FROM unnest(_seqs, _next_seqs, _bodies, _checksums${vectors});

      INSERT INTO ${schema}.commit_keys SELECT _log_id, * FROM unnest(_key_digests, _key_seqs)
      ON CONFLICT (log_id, key_digest) DO UPDATE SET seq = excluded.seq;

      UPDATE ${schema}.sessions SET
        next_seq = _next_seqs[last], last_seq = _seqs[last], last_commit_id = _last_commit_id,
        updated_at = _updated_at, wake_at = CASE WHEN _sets_wake THEN _wake_at ELSE wake_at END,
        name = coalesce(_name, name), name_search = coalesce(_name_search, name_search),
        preview = coalesce(_preview, preview), preview_search = coalesce(_preview_search, preview_search),
        cwd = coalesce(_cwd, cwd), cwd_digest = coalesce(_cwd_digest, cwd_digest)${assignments}
      WHERE log_id = _log_id;

      RETURN 'stored';
    END $$;`;
}

/** Blobs are locked first and counted in a later statement, which sees every reference made before the lock. */
function eraseLog(schema: string, create = 'CREATE', afterLocking = ''): string {
  return `
    ${create} FUNCTION ${schema}.erase_log(_log_id uuid, _epoch bigint) RETURNS boolean LANGUAGE plpgsql AS $$
    DECLARE
      session record;
      logs uuid[];
      hashes text[];
    BEGIN
      SELECT session_id, epoch INTO session FROM ${schema}.sessions WHERE log_id = _log_id FOR UPDATE;
      IF NOT FOUND THEN RETURN true; END IF;
      IF session.epoch <> _epoch THEN RETURN false; END IF;

      logs := _log_id || ARRAY(SELECT log_id FROM ${schema}.sessions WHERE kept_for = session.session_id);
      hashes := ARRAY(SELECT hash FROM ${schema}.blob_references WHERE log_id = ANY (logs));
      DELETE FROM ${schema}.sessions WHERE log_id = ANY (logs);

      PERFORM FROM ${schema}.blobs WHERE hash = ANY (hashes) ORDER BY hash FOR UPDATE;${afterLocking}
      DELETE FROM ${schema}.blobs AS blob WHERE hash = ANY (hashes)
        AND NOT EXISTS (SELECT FROM ${schema}.blob_references WHERE hash = blob.hash);

      RETURN true;
    END $$;`;
}

/** Puts a finished draft in the place of a damaged log. Raising the draft's epoch keeps `erase_log` off it. */
function replaceLog(schema: string): string {
  return `
    CREATE FUNCTION ${schema}.replace_log(_old uuid, _old_epoch bigint, _new uuid) RETURNS boolean
    LANGUAGE plpgsql AS $$
    DECLARE
      draft record;
      damaged record;
    BEGIN
      SELECT session_id INTO draft FROM ${schema}.sessions WHERE log_id = _new FOR UPDATE;
      IF NOT FOUND THEN RETURN false; END IF;
      IF draft.session_id IS NOT NULL THEN RETURN true; END IF;

      UPDATE ${schema}.sessions SET kept_for = session_id, session_id = NULL, holder = NULL, claim = NULL
      WHERE log_id = _old AND epoch = _old_epoch RETURNING kept_for, hand_off INTO damaged;
      IF NOT FOUND THEN RETURN false; END IF;

      UPDATE ${schema}.sessions SET session_id = damaged.kept_for, hand_off = damaged.hand_off, epoch = epoch + 1
      WHERE log_id = _new;
      RETURN true;
    END $$;`;
}

function statuses(schema: string): string {
  return `
    ALTER TABLE ${schema}.sessions ADD status text, ADD folded_status text, ADD folded_until bigint;

    CREATE INDEX sessions_by_status ON ${schema}.sessions ((${LISTED_STATUS}), updated_at DESC, session_id);
    CREATE INDEX sessions_to_fold ON ${schema}.sessions (updated_at DESC, session_id) WHERE ${STATUS_IS_UNKNOWN};`;
}

/** A commit's `words` are null until it is indexed, as are all that release 0.1 stores. */
function words(schema: string): string {
  return `
    ALTER TABLE ${schema}.commits ADD words tsvector;

    CREATE INDEX commits_by_words ON ${schema}.commits USING gin (words) WHERE words <> '';
    CREATE INDEX commits_to_index ON ${schema}.commits (log_id) WHERE words IS NULL;`;
}

/** The first `append_commits` stays beside this one, because a store that is running does not look for migrations. */
function secondAppendCommits(schema: string): string {
  return appendCommits(schema, ['status'], ['words']);
}

/**
 * Under repeatable read, two erasures would each still see the other's reference, and leave their blob behind. Writing its row
 * makes the second fail, and it is then repeated.
 */
function secondEraseLog(schema: string): string {
  return eraseLog(schema, 'CREATE OR REPLACE', ` UPDATE ${schema}.blobs SET hash = hash WHERE hash = ANY (hashes);`);
}

/**
 * The logs that a session leaves behind: those that repairs replaced, its own drafts, and its owner's abandoned drafts, since
 * a fork that was cut off holds the same text. A draft has no `session_id`, but its header's checksum covers one.
 */
function leftoverLogs(schema: string): string {
  return `
    CREATE FUNCTION ${schema}.leftover_logs(_log_id uuid) RETURNS SETOF ${schema}.sessions LANGUAGE sql STABLE AS $$
      SELECT other.* FROM ${schema}.sessions AS session, ${schema}.sessions AS other
      WHERE session.log_id = _log_id AND other.session_id IS NULL AND CASE
        WHEN other.kept_for IS NOT NULL THEN other.kept_for = session.session_id
        WHEN other.checksum = sha256(convert_to(session.session_id || chr(10) || other.header, 'UTF8')) THEN true
        ELSE other.owner_digest = session.owner_digest AND NOT EXISTS (
          SELECT FROM ${schema}.leases WHERE holder = other.holder
            AND greatest(renewed_at, pg_postmaster_start_time()) + duration > now()
        )
      END
    $$;`;
}

/** Puts a finished draft in the place of a log, and removes that log, its leftovers and the blobs that the draft does not name. */
function rewriteLog(schema: string): string {
  return `
    CREATE FUNCTION ${schema}.rewrite_log(_old uuid, _old_epoch bigint, _new uuid, _hashes text[]) RETURNS boolean
    LANGUAGE plpgsql AS $$
    DECLARE
      draft record;
      session record;
    BEGIN
      SELECT session_id INTO draft FROM ${schema}.sessions WHERE log_id = _new FOR UPDATE;
      IF NOT FOUND THEN RETURN false; END IF;
      IF draft.session_id IS NOT NULL THEN RETURN true; END IF;

      SELECT session_id INTO session FROM ${schema}.sessions
      WHERE log_id = _old AND epoch = _old_epoch AND claim IS NOT NULL FOR UPDATE;
      IF NOT FOUND THEN RETURN false; END IF;

      DELETE FROM ${schema}.blob_references WHERE log_id = _new AND hash <> ALL (_hashes);
      PERFORM ${schema}.erase_log(log_id, epoch) FROM ${schema}.leftover_logs(_old) WHERE log_id <> _new;
      PERFORM ${schema}.erase_log(_old, _old_epoch);

      UPDATE ${schema}.sessions SET session_id = session.session_id, epoch = epoch + 1 WHERE log_id = _new;
      RETURN true;
    END $$;`;
}

/**
 * The store's migrations, for a quoted schema name. A step that was released is never changed.
 * Work of several steps is a function, so that it is one statement and no lock is held while the client has the turn.
 */
export function storeMigrations(schema: string): string[] {
  const first = [tables, durableCommits, claimLog, appendCommits, eraseLog, replaceLog];
  const second = [statuses, words, secondAppendCommits, secondEraseLog, leftoverLogs, rewriteLog];
  return [first, second].map((parts) => parts.map((part) => part(schema)).join('\n'));
}
