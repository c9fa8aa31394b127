
// SimCord's page is made for inspecting messages. This makes it fit for playing.
{
  const element = (id) => document.getElementById(id);

  // Its Capture, for screenshots, is easily taken for the raid's.
  element("capture-open").style.display = "none";

  // Follow the channel, or the answer to a command arrives out of sight.
  const app = element("preview-app");
  let followed;
  new MutationObserver(() => {
    const { viewerId, projectedMessageIds } = window.simcordPreview;
    const newest = `${viewerId} ${projectedMessageIds.at(-1)}`;
    const drawing = app.getAttribute("aria-busy") === "true";
    const readingBack = !element("history-newer").hidden;
    if (drawing || readingBack || newest === followed) return;
    followed = newest;
    const timeline = element("channel-timeline");
    timeline.scrollTop = timeline.scrollHeight;
    timeline.dispatchEvent(new Event("scroll")); // before the page restores its old position
  }).observe(app, { attributeFilter: ["aria-busy"] });
}
