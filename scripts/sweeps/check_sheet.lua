local sheet = require("lib.sheet")

---@type Procedure
return {
  about = "Refuse a crew that these rules cannot play.",
  step = true,
  quote = true,
  run = function()
    sheet.expect_of_crew({ acuity = sheet.COUNT, focus = sheet.COUNT })
  end,
}
