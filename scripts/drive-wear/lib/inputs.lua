-- Inputs that `jump` and `misjump_check` share.
local drive = require("lib.drive")

---@type table<string, Input>
return {
  wear = {
    name = "wear",
    type = "integer",
    min = 0,
    about = "The drive's Wear Value; from its history, if not given.",
    default = drive.wear,
  },
  referee = { name = "referee", type = "integer", about = "Anything else that adds to the wear.", default = 0 },
  cautious = {
    name = "cautious",
    type = "boolean",
    about = "Whether the crew took care. Only the megatraveller task modifiers count it.",
    default = false,
  },
  secondary = {
    name = "secondary",
    type = "integer",
    min = data.secondary.lowest,
    max = data.secondary.highest,
    about = "The row of any secondary effect; rolled, if not given.",
    optional = true,
  },
}
