local drive = require("lib.drive")
local fate = require("lib.fate")
local harm = require("lib.harm")

---@type Procedure
return {
  about = "Resist the attack on Systems that comes of jumping before the drive is cool.",
  step = true,
  inputs = { fate.invokes, fate.spend },
  run = function(input)
    local attack = math.ceil(drive.cooldown_left() / time.seconds(1, "minutes"))
    log.say("The minutes of cooldown that are left attack Systems at %d.", attack)
    local shifts = fate.roll("systems", attack, { Systems = ship.systems }, input, 0)
    if shifts < 0 then
      harm.damage_drive(-shifts)
    end
    if harm.drive_is_broken() then
      log.warn("The ship does not jump.")
    end
    return { broken = harm.drive_is_broken() }
  end,
}
