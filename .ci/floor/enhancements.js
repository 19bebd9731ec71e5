// What we use although the floor lacks it, and why play goes on without. An entry covers its parts.

const ANYWHERE = {
  "css.properties.cursor": "An iPhone has no pointer.",
  "css.properties.resize": "An iPhone has no handle to drag.",
  "css.properties.forced-color-adjust": "Safari forces no colours.",
  "css.properties.scrollbar-width": "The usual scroll bar shows.",
  "css.properties.text-wrap.balance": "Lines break as usual.",
  "css.properties.break-after.avoid": "A printed heading may end its page.",
  "css.at-rules.page": "Paper gets the browser's own margins.",
};

const IN_ONE_FILE = {
  "base.css": { "css.properties.text-wrap": "It only balances lines." },
  "layout.css": { "css.properties.text-wrap": "It only balances lines." },
  "forms.css": { "css.properties.field-sizing": "textareas.js does its work." },
  "device.js": {
    "api.Navigator.wakeLock": "Keeping the screen awake is offered only where it works.",
    "api.WakeLock": "Keeping the screen awake is offered only where it works.",
  },
  "gm_card.html": { "html.elements.details.name": "Several cards can be open at once." },
  "sheet.js": {
    "api.Element.touchmove_event": "A Mac has no touch screen.",
    "api.Element.touchend_event": "A Mac has no touch screen.",
    "api.Element.touchcancel_event": "A Mac has no touch screen.",
  },
  "requests.js": { "api.Request.keepalive": "Firefox may drop a save as the page is left. The draft is kept." },
  "htmx-4.js": {
    "api.Document.parseHTMLUnsafe_static": "htmx asks first.",
    "api.Document.moveBefore": "htmx asks first.",
    "api.Document.startViewTransition": "htmx asks first.",
    "api.ViewTransition": "htmx asks first.",
    "api.Window.navigation": "Only for htmx's history, which is off.",
    "api.Navigation": "Only for htmx's history, which is off.",
    "api.NavigateEvent": "Only for htmx's history, which is off.",
    "api.HTMLInputElement.capture": "It is a name in htmx's own triggers.",
  },
};

export const isEnhancement = (feature, file) =>
  Object.keys({ ...ANYWHERE, ...IN_ONE_FILE[file] }).some((listed) => `${feature}.`.startsWith(`${listed}.`));
