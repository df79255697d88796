// An address of the offline edition that names no page.

import { t } from "../lib/text.js";
import { setFrame, showFailure } from "../widgets/frame.js";

setFrame(t("failure-title"));
showFailure(t("link-damaged"));
