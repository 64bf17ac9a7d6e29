-- The rules name these dangers and give no figures for them. A house rule can put dice here.
---@type Procedure
return {
  about = "Dangers on entering jump space that are the game master's to rule on.",
  step = true,
  inputs = {
    { name = "fuel", type = "text", default = "refined" },
    { name = "diameters", type = "number", default = data.jump.safe_diameters },
    { name = "drive_hits", type = "integer", default = 0 },
  },
  run = function(input)
    if input.drive_hits > 0 then
      log.note("A damaged drive or grid may let jump space intrude, and at worst destroys the ship on entry or exit.")
    end
    if input.diameters < data.jump.safe_diameters then
      log.note("This close to a body, gravity may burst the bubble and end the jump early.")
    end
    if input.fuel == "unrefined" then
      log.note("Unrefined fuel also makes trouble with the plant and drives likelier.")
    end
  end,
}
