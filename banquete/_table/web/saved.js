// The saved games, latest first and a few at a time.
async function listSavedGames(panel) {
  const {games, has_more} = await ask("/games", {from: panel.querySelectorAll(".saved").length});
  $("#older")?.remove();
  for (const {name, title, standing, rules, saved_at} of games) {
    const line = add(panel, "div", {class: "saved"}), about = add(line, "div"), path = encodeURIComponent(name);
    const when = new Date(1000 * saved_at).toLocaleString(page.lobby.lang, {dateStyle: "medium", timeStyle: "short"});
    add(about, "a", {href: `#game/${path}`}, title);
    add(about, "small", {}, [standing, rules, when].join(" · "));
    button(line, say("delete"), async () => {
      if (!confirm(say("sure_delete", {title}))) return;
      await ask(`/games/${path}/delete`, {}, {});
      line.remove();
    }, {class: "delete"});
  }
  if (has_more) button(panel, say("more_saved"), () => listSavedGames(panel), {id: "older"});
}
