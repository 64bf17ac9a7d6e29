local people = require("lib.people")
local strain = require("lib.strain")

--- The best medic roll among those of the crew who can act.
---@return integer
local function best_medic()
  local best = nil
  for _, member in ipairs(ship.crew) do
    if strain.can_act(member.name) then
      best = math.max(best or member.medic_bonus, member.medic_bonus)
    end
  end
  return best or run.refuse("none of the crew is fit to give the drugs", "for a medic from elsewhere, give medic=BONUS")
end

---@type Procedure
return {
  about = "A medic's drugs hide someone's fatigue for a day. Then it comes back a level worse.",
  inputs = {
    { name = "who", type = "text", about = "The patient." },
    { name = "medic", type = "integer", about = "The bonus to the medic roll.", default = best_medic },
    { name = "fatal", type = "boolean", about = "Go ahead although the dose will kill.", optional = true },
  },
  run = function(input)
    local name, masking = people.named(input.who).name, data.fatigue.masking
    local level = strain.level(name)
    if level == 0 or level >= strain.DEAD then
      run.refuse("drugs can do nothing for " .. strain.describe(name), "`status` shows who has fatigue")
    elseif state.masked[name] then
      run.refuse(name .. " has had a dose already", "give another when it wears off")
    elseif level + 1 >= strain.DEAD and not input.fatal then
      run.refuse(name .. " will die when the drugs wear off", "add fatal=true to give them anyway")
    end
    local masked = dice.succeeds(masking.dice, masking.dc + level, "medic", { medic = input.medic })
    if masked then
      state.masked[name] = time.stamp()
      log.say("%s has no symptoms for %s.", name, time.describe(time.seconds(masking.days, "days")))
    end
    return { masked = masked }
  end,
}
