local sheet = require("lib.sheet")

---@type Procedure
return {
  about = "Refuse a ship or crew that these rules cannot play or pay.",
  step = true,
  quote = true,
  run = function()
    sheet.expect_of_ship({
      tons = { min = 1 },
      jump = { min = 0, max = 1000, whole = true },
      thrust = sheet.AMOUNT,
      tank = sheet.AMOUNT,
      plant_fuel = sheet.AMOUNT,
      refines = sheet.AMOUNT,
      price = sheet.AMOUNT,
      shares = sheet.AMOUNT,
      staterooms = sheet.COUNT,
      large_staterooms = sheet.COUNT,
      low_berths = sheet.COUNT,
      emergency_berths = sheet.COUNT,
      hold = sheet.AMOUNT,
      luxuries = sheet.AMOUNT,
      armor = sheet.COUNT,
      turrets = sheet.COUNT,
      bays = sheet.COUNT,
    })
    sheet.expect_of_crew({ education = sheet.RATING, pay = sheet.AMOUNT, profit_share = { min = 0, max = 100 } })
    for _, person in ipairs(ship.crew) do
      for skill, level in pairs(person.skills) do
        sheet.expect(person.name .. "'s", skill, level, sheet.RATING)
      end
      for _, post in ipairs(person.posts) do
        if not (data.wages[post] or person.pay or person.profit_share > 0) then
          run.refuse(
            string.format("%s holds the post `%s`, which has no wage", person.name, post),
            "in ship.ron, give them pay: 1000, or add the post to a house rule: `jumptape rules new wages`"
          )
        end
      end
    end
  end,
}
