local sheet = require("lib.sheet")

---@type Procedure
return {
  about = "Refuse a ship or crew that these rules cannot play.",
  step = true,
  quote = true,
  run = function()
    sheet.expect_of_ship({
      jump = { min = 0, max = 1000, whole = true },
      jumps_of_fuel = sheet.AMOUNT,
      hit_dice = sheet.AMOUNT,
      size_category = { min = 0, max = 20 },
    })
    sheet.expect_of_crew({
      level = sheet.RATING,
      psi_ability = sheet.RATING,
      luck = sheet.RATING,
      will = sheet.RATING,
      fortitude = sheet.RATING,
      medic_bonus = sheet.RATING,
    })
  end,
}
