// The form for Element Plus and for Element UI, which spell date formats and a few properties differently.

function elementForm({ day, month, clock, extra }) {
  return {
    template: `
      <el-form label-width="110px" style="width: 560px" @submit.native.prevent>
        <el-form-item label="关键词"><el-input v-model="form.keyword" clearable placeholder="请输入" /></el-form-item>
        <el-form-item label="数量"><el-input-number v-model="form.amount" /></el-form-item>
        <el-form-item label="状态">
          <el-select v-model="form.state" clearable><el-option v-for="s in STATES" :key="s" :label="s" :value="s" /></el-select>
        </el-form-item>
        <el-form-item label="标签">
          <el-select v-model="form.tags" multiple filterable><el-option v-for="s in TAGS" :key="s" :label="s" :value="s" /></el-select>
        </el-form-item>
        <el-form-item label="公司">
          <el-select v-model="form.firm" filterable remote :remote-method="findFirms" placeholder="请输入公司名">
            <el-option v-for="s in firms" :key="s" :label="s" :value="s" />
          </el-select>
        </el-form-item>
        <el-form-item label="车站">
          <el-autocomplete v-model="typed" :fetch-suggestions="findStations" @select="form.station = $event.value" />
        </el-form-item>
        <el-form-item label="地区"><el-cascader v-model="form.region" :options="REGIONS" /></el-form-item>
        ${extra}
        <el-form-item label="性别">
          <el-radio-group v-model="form.sex"><el-radio label="男" value="男" /><el-radio label="女" value="女" /></el-radio-group>
        </el-form-item>
        <el-form-item label="渠道">
          <el-checkbox-group v-model="form.channels">
            <el-checkbox v-for="s in ['线上', '门店', '电话']" :key="s" :label="s" :value="s" />
          </el-checkbox-group>
        </el-form-item>
        <el-form-item label="仅看有效"><el-switch v-model="form.valid" /></el-form-item>
        <el-form-item label="成立日期"><el-date-picker v-model="form.day" :editable="false" value-format="${day}" /></el-form-item>
        <el-form-item label="公告日期">
          <el-date-picker v-model="form.span" type="daterange" value-format="${day}" start-placeholder="开始日期" end-placeholder="结束日期" />
        </el-form-item>
        <el-form-item label="统计月份"><el-date-picker v-model="form.month" type="month" value-format="${month}" /></el-form-item>
        <el-form-item label="寄件时间"><el-date-picker v-model="form.moment" type="datetime" value-format="${clock}" /></el-form-item>
        <el-form-item>
          <el-button type="primary" @click="sent.push('查询')">查询</el-button>
          <el-button @click="sent.push('重置')">重置</el-button>
          <el-button type="danger" @click="sent.push('删除')">删除</el-button>
        </el-form-item>
      </el-form>`,
    data() {
      const form = { tags: ["外资"], channels: ["电话"], region: [], valid: false, amount: undefined };
      for (const name of ["keyword", "state", "firm", "station", "sex", "day", "span", "month", "moment", "bank", "department"]) form[name] = "";
      window.model = () => JSON.parse(JSON.stringify(form));
      return { form, typed: "", firms: [], sent, STATES, TAGS, BANKS, REGIONS, DEPARTMENTS };
    },
    methods: {
      async findFirms(text) {
        this.firms = await later(matching(FIRMS, text));
      },
      findStations: (text, show) => later(matching(STATIONS, text).map((value) => ({ value }))).then(show),
    },
  };
}
