/** Stands alone, since the dashboard's own scripts and styles need the token too. */
export function signInPage(wrongToken: boolean): string {
  return `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>Sign in · EnvCurator</title>
<link rel="icon" href="data:,">
<style>
  :root { color-scheme: light dark; font: 15px/1.55 system-ui, sans-serif; }
  main { max-width: 30rem; margin: 18vh auto; padding: 0 1rem; }
  h1 { font-size: 1.3rem; }
  form { display: flex; gap: .5rem; align-items: center; }
  input, button { font: inherit; padding: .35rem .7rem; }
  input { flex: 1; min-width: 0; }
  [role=alert] { color: light-dark(#b42318, #fda29b); }
</style>
<main>
  <h1>EnvCurator needs its token</h1>
  <p>Open the link that the server printed when it started, or paste the token here. It is in the file
  <code>token</code> in the data folder (<code>~/.local/share/envcurator</code> by default), unless
  <code>ENVCURATOR_TOKEN</code> sets it.</p>
  <form method="post">
    <label for="token">Token</label>
    <input id="token" name="token" type="password" required autofocus>
    <button>Sign in</button>
  </form>
  ${wrongToken ? '<p role="alert">That is not the token of this server, or it has been revoked.</p>' : ""}
</main>
</html>
`;
}
