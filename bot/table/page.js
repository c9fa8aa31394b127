
// SimCord's page is made for inspecting messages. This makes it fit for playing.
{
  const element = (id) => document.getElementById(id);
  const app = element("preview-app");
  let followed;

  // Or the answer to a command arrives out of sight.
  const followTheChannel = () => {
    const { viewerId, projectedMessageIds } = window.simcordPreview;
    const newest = `${viewerId} ${projectedMessageIds.at(-1)}`;
    const readingBack = !element("history-newer").hidden;
    if (readingBack || newest === followed) return;
    followed = newest;
    const timeline = element("channel-timeline");
    timeline.scrollTop = timeline.scrollHeight;
    timeline.dispatchEvent(new Event("scroll")); // before the page restores its old position
  };

  // Opening a menu redraws its card, at first without the picture. If the channel shrank
  // meanwhile, it would scroll away from the menu, and that closes it.
  const holdTheHeight = () => {
    const list = element("channel-message-list");
    list.style.minHeight = "";
    list.style.minHeight = getComputedStyle(list).height;
  };

  new MutationObserver(() => {
    if (app.getAttribute("aria-busy") === "true") return;
    holdTheHeight();
    followTheChannel();
  }).observe(app, { attributeFilter: ["aria-busy"] });

  // A link to a game's card leads to Discord, where this channel does not exist.
  app.addEventListener("click", (event) => {
    const link = event.target.closest('a[href^="https://discord.com/channels/"]');
    if (!link) return;
    event.preventDefault();
    app.querySelector(`[data-message-id="${link.href.split("/").at(-1)}"]`)?.scrollIntoView();
  });

  // A command that a card mentions goes into the message box, as on Discord.
  app.addEventListener("click", (event) => {
    const mention = event.target.closest("#channel-message-list .command-mention");
    if (!mention) return;
    element("channel-composer-input").focus();
    document.execCommand("selectAll");
    document.execCommand("insertText", false, mention.textContent);
  });

  // Discord suggests names as soon as an option has the focus. The page waits for a letter.
  app.addEventListener("focusin", ({ target }) => {
    if (target.matches(".command-option-input[role=combobox]") && !target.value) {
      target.dispatchEvent(new Event("input"));
    }
  });

  // Its tools for inspecting cover the cards on a phone, and Capture is taken for the raid's.
  // A command's description would widen the message box, and push the arrow off the screen.
  const style = new CSSStyleSheet();
  style.replaceSync(`
    #channel-message-list .command-mention { margin: 0; cursor: pointer }
    .channel-composer { grid-template-columns: minmax(0, 1fr) }
    .preview-shell { --toolbar-height: 64px }
    #capture-open, #messages-toggle, #inspector-toggle, #view-action-output,
    .session-menu { display: none !important }`);
  document.adoptedStyleSheets.push(style);
}
