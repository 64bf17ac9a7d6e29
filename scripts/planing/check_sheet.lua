local drive = require("lib.drive")
local harm = require("lib.harm")
local sheet = require("lib.sheet")

---@type Procedure
return {
  about = "Refuse a ship or crew that these rules cannot play.",
  step = true,
  quote = true,
  run = function()
    sheet.expect_of_ship({
      planing = sheet.RATING,
      scale = sheet.RATING,
      systems = sheet.RATING,
      sensors = sheet.RATING,
      stress_boxes = sheet.COUNT,
      refresh = sheet.COUNT,
    })
    if ship.calculator ~= nil then
      sheet.expect_of_ship({ calculator = sheet.RATING })
    end
    sheet.expect_of_crew({ piloting = sheet.RATING, technical = sheet.RATING })
    drive.kind()
    for _, slot in ipairs(ship.consequence_slots) do
      if not harm.is_a_severity(tostring(slot)) then
        run.refuse("no consequence is `" .. tostring(slot) .. "`", "in ship.ron, use the severities in harm.ron")
      end
    end
  end,
}
