// Lets the page be installed and work offline, and offers a new version once all of it has been fetched.
import { element } from "./page.js";

export async function keepForOffline() {
  const registration = await navigator.serviceWorker?.register("service-worker.js").catch(() => undefined);
  if (!registration) return;
  const button = element("update", HTMLButtonElement);
  const offer = () => (button.hidden = !registration.waiting || !registration.active);
  const watch = () => registration.installing?.addEventListener("statechange", offer);
  registration.addEventListener("updatefound", watch);
  watch();
  offer();
  // Saves, replays and the editor's files are stored as they change, so a reload loses none, and a run can be resumed.
  button.onclick = () => {
    if (!registration.waiting) return location.reload();
    navigator.serviceWorker.addEventListener("controllerchange", () => location.reload());
    registration.waiting.postMessage("take over");
  };
}
